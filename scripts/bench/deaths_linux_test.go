package main_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"netsnake/game"
	"netsnake/game/bot/bottest"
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

// survive plays one life after another, with the script of the simulation.
func survive(t *testing.T, until time.Time, args ...string) lives {
	terminal, _ := rig.OnPty(t, append([]string{rig.Command(t, "netsnake")}, args...)...)
	screens := make(chan string, 64)
	player.Start(terminal, player.Options{Style: player.Idle, OnScreen: func(screen string) {
		select {
		case screens <- screen:
		default: // nobody is looking any more
		}
	}})
	s := survivor{keys: terminal}
	for end, again := time.After(time.Until(until)), time.Tick(time.Second); ; {
		select {
		case screen := <-screens:
			s.see(screen, time.Now())
		case <-again:
			if s.dead {
				_, _ = terminal.WriteString("\r")
			}
		case <-end:
			return s.lives
		}
	}
}

// A survivor answers each change of the screen at once.
type survivor struct {
	lives
	keys io.StringWriter
	dead bool

	last   sight // the zero value between lives
	seenAt time.Time

	wary      bool
	waryUntil time.Time
	pressed   game.Direction
	pressedAt time.Time
}

func (p *survivor) see(screen string, now time.Time) {
	p.dead = strings.Contains(screen, "play again")
	if p.dead && p.last.lines != nil {
		p.deaths++
		p.last = sight{}
	}
	s, moving := look(screen, p.last.Own.Heading)
	if p.dead || !moving {
		return
	}
	if p.last.lines != nil {
		p.played += now.Sub(p.seenAt)
	}
	if s.stands && !p.last.stands {
		p.stands++
	}
	if !slices.Equal(s.lines, p.last.lines) {
		p.steer(s, now)
	}
	p.last, p.seenAt = s, now
}

func (p *survivor) steer(s sight, now time.Time) {
	if now.After(p.waryUntil) { // a distant player's screen changes twice in a tick, which must not make it more careless
		p.wary, p.waryUntil = rand.IntN(bottest.CarelessOdds) > 0, now.Add(wire.SharedDelay*9/10)
	}
	d := s.Choose(p.wary)
	press := d != s.Own.Heading && (p.pressed == s.Own.Heading || now.Sub(p.pressedAt) >= wire.SharedDelay)
	if s.stands { // it has no face then, and any turn that led to the stand has been taken back
		press = !p.last.stands
	}
	if press {
		_, _ = p.keys.WriteString("wasd"[d:][:1])
		p.pressed, p.pressedAt = d, now
	}
}

// A sight is a board in ASCII, of any mode. Its points are lines and pairs of columns.
type sight struct {
	bottest.Screen
	lines  []string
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
				s.Food = append(s.Food, at)
			case tile == "!!":
				s.Own, s.stands, ok = game.Snake{Head: at, Heading: heading}, true, true
			case slices.Contains(faces, tile):
				s.Own, ok = game.Snake{Head: at, Heading: game.Direction(slices.Index(faces, tile))}, true
			case tile == "oo" || strings.ContainsAny(tile, "<>^v") && strings.ContainsAny(tile, "=+~&$@"):
				s.Heads = append(s.Heads, at)
			}
		}
	}
	s.Free = s.free
	for _, head := range s.Heads {
		for d := range game.Directions {
			if s.tile(head.Step(d)) == "//" {
				s.Dashers = append(s.Dashers, head)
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

// free is true of the text of names and effects.
func (s sight) free(p game.Point) bool {
	tile := s.tile(p)
	return !strings.ContainsAny(tile, "|#") && strings.Trim(tile, `[]-=+~&$@/\.:o<>^v!`) != ""
}
