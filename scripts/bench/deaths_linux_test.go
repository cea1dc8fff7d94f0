package main_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/scripts/internal/player"
	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// TestMeasureDeaths confirms the simulation of BenchmarkDistance, with real clients through a relay.
func TestMeasureDeaths(t *testing.T) {
	table := measurementTable{heading: "\tminutes\tdeaths\ta minute\tstands a minute"}
	for _, mode := range []wire.Mode{wire.Arena, wire.World} {
		for _, ms := range []int{0, 60, 200, 300} {
			table.rows = append(table.rows, measurement{fmt.Sprintf("%s, %d ms", mode, ms), func(t *testing.T, until time.Time) string {
				return measureDeaths(t, mode, time.Duration(ms)*time.Millisecond, until)
			}})
		}
	}
	measureTables(t, table)
}

type lives struct {
	played         time.Duration
	deaths, stands int
}

func measureDeaths(t *testing.T, mode wire.Mode, roundTrip time.Duration, until time.Time) string {
	const players = 8 // each among the bots of a server of its own
	var mu sync.Mutex
	var all lives
	sideBySide(t, players, func(t *testing.T) {
		relay := rig.NewRelay(t, startServer(t, "--loops 1").Addr(), roundTrip, nil)
		own := survive(t, until, relay.Addr, "--mode", string(mode), "--no-color", "--ascii")
		mu.Lock()
		defer mu.Unlock()
		all = lives{all.played + own.played, all.deaths + own.deaths, all.stands + own.stands}
	})
	minutes := all.played.Minutes()
	return fmt.Sprintf("%.0f\t%d\t%.2f\t%.1f", minutes, all.deaths, float64(all.deaths)/minutes, float64(all.stands)/minutes)
}

// survive plays one life after another by the screen alone, and allows nothing for lag.
func survive(t *testing.T, until time.Time, args ...string) (l lives) {
	const lookEvery = 25 * time.Millisecond
	terminal, _ := rig.OnPty(t, append([]string{rig.Command(t, "netsnake")}, args...)...)
	eyes, steering := player.Start(terminal, player.Options{Style: player.Idle}), bot.Casual{Dice: rand.NewPCG(rand.Uint64(), 0)}
	var last sight
	var pressedAt time.Time
	var pressed game.Direction
	for before := time.Now(); before.Before(until); time.Sleep(lookEvery) {
		now, screen := time.Now(), eyes.Game().Screen
		s, moving := look(screen, last.view.Own.Heading)
		switch {
		case strings.Contains(screen, "play again"):
			if last.lines != nil {
				l.deaths++
			}
			s = sight{}
			if now.Sub(pressedAt) > time.Second {
				_, _ = terminal.WriteString("\r")
				pressedAt = now
			}
		case !moving:
			s = last
		default:
			l.played += now.Sub(before)
			if s.stands && !last.stands {
				l.stands++
			}
			awaitsTurn := pressed != s.view.Own.Heading && now.Sub(pressedAt) < wire.SharedDelay+lookEvery
			if d := steering.Steer(s, s.view); d != s.view.Own.Heading && !awaitsTurn && !slices.Equal(s.lines, last.lines) {
				_, _ = terminal.WriteString("wasd"[d:][:1])
				pressed, pressedAt = d, now
			}
		}
		before, last = now, s
	}
	return l
}

// A sight is a board in ASCII, of any mode. Its points are lines and pairs of columns.
type sight struct {
	lines  []string
	view   bot.View
	stands bool
}

// look is not ok unless the player's snake is on the screen, and past its countdown.
func look(screen string, heading game.Direction) (s sight, ok bool) {
	const boardColumns = 60 // the roster and the sidebar have heads too
	faces := []string{game.Up: `/\`, game.Left: "<:", game.Down: `\/`, game.Right: ":>"}
	lines := strings.Split(screen, "\n")
	if strings.Contains(screen, "Get ready") || !strings.Contains(lines[0], "Score") {
		return s, false
	}
	s.lines = lines[1:23]
	for row, line := range s.lines {
		for col := range boardColumns / 2 {
			at := game.Point{Row: row, Col: col + 1}
			switch tile := s.tile(at); {
			case strings.Contains(line[2:2*at.Col+1], "|"):
			case tile == "()":
				s.view.Food = append(s.view.Food, at)
			case tile == "!!":
				s.view.Own, s.stands, ok = game.Snake{Head: at, Heading: heading}, true, true
			case slices.Contains(faces, tile):
				s.view.Own, ok = game.Snake{Head: at, Heading: game.Direction(slices.Index(faces, tile))}, true
			case tile == "oo" || strings.ContainsAny(tile, "<>^v") && strings.ContainsAny(tile, "=+~&$@"):
				s.view.Rivals = append(s.view.Rivals, game.Snake{Head: at})
			}
		}
	}
	return s, ok
}

func (s sight) tile(p game.Point) string {
	if p.Row < 0 || p.Row >= len(s.lines) || p.Col < 0 || 2*p.Col+2 > len(s.lines[p.Row]) {
		return "##"
	}
	return s.lines[p.Row][2*p.Col:][:2]
}

// Blocked is false of the text of names and effects.
func (s sight) Blocked(p game.Point) bool {
	tile := s.tile(p)
	return strings.ContainsAny(tile, "|#") || strings.Trim(tile, `[]-=+~&$@/\.:o<>^v!`) == ""
}
