package main_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"netsnake/scripts/internal/replay"
	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

type botCase struct {
	name      string
	mode      wire.Mode
	board     string // the server's flags for it
	roundTrip time.Duration
}

func botTable() measurementTable {
	table := measurementTable{heading: "--bot\tmoves\tgames won\tcrashes\tmeals in 100 moves"}
	for _, c := range []botCase{
		{name: "solo", mode: wire.Solo},
		{name: "solo on 6x8", mode: wire.Solo, board: "--rows 6 --cols 8"}, // it fills that in about 20 s
		{name: "arena", mode: wire.Arena},
	} {
		for _, c.roundTrip = range []time.Duration{0, typicalRoundTrip} {
			table.rows = append(table.rows, measurement{fmt.Sprintf("bot, %s, %d ms", c.name, c.roundTrip.Milliseconds()), c.measure})
		}
	}
	return table
}

// botsAtOnce gives enough games to compare. Each bot has a server of its own.
const botsAtOnce = 3

const pointsForAMeal = 10

// A relay connects before it passes the greeting on. With this flag, the classic
// game that begins on connecting cannot have ended by then.
const endlessListener = " --listen wrap=127.0.0.1:0"

func (c botCase) measure(t *testing.T, until time.Time) string {
	var mu sync.Mutex
	var won, crashes, meals, moves int
	sideBySide(t, botsAtOnce, func(t *testing.T) {
		games := c.play(t, until)
		mu.Lock()
		defer mu.Unlock()
		for _, g := range games {
			meals, moves = meals+g.Snake.Score/pointsForAMeal, moves+len(g.Moves)
			if g.Result.Cause == wire.Won {
				won++
			} else if g.Over {
				crashes++
			}
		}
	})
	return fmt.Sprintf("%d\t%d\t%d\t%.1f", moves, won, crashes, 100*float64(meals)/float64(moves))
}

// play lets the deadline cut the last game short.
func (c botCase) play(t *testing.T, until time.Time) (games []replay.Game) {
	serverFlags, clientFlags := flagsFor(c.mode)
	s, _ := seatBehindRelay(t, rig.Netsnaked(t, strings.Fields(serverFlags+" "+c.board+endlessListener)...), c.roundTrip)
	for time.Now().Before(until) {
		recorder := s.record()
		bot := rig.Start(t, append([]string{rig.Command(t, "netsnake"), s.addr, "--bot", "--mode", string(c.mode)}, strings.Fields(clientFlags)...)...)
		for !bot.Exited() && time.Now().Before(until) {
			time.Sleep(100 * time.Millisecond)
		}
		if bot.Exited() && bot.Wait().Status != 0 {
			t.Fatalf("the bot: %+v", bot.Wait())
		}
		must(t, recorder.Game().Err)
		games = append(games, recorder.Game())
	}
	return games
}
