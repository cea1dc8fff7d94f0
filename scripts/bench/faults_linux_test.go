package main_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/player"
	"netsnake/scripts/internal/replay"
	"netsnake/scripts/internal/rig"
)

const outageLength = 20 * time.Second

func faultTable() measurementTable {
	return measurementTable{
		heading: "fault in a solo game, at 200 ms\tclient noticed\tserver noticed\tfrom its end to the countdown\tscore before, at the end\tturns landed since\trank",
		rows: []measurement{
			{"a reset", func(t *testing.T, _ time.Time) string {
				s, relay := seatBehindRelay(t, startServer(t, topSpeedServer), typicalRoundTrip)
				return measureFault(s, func() (undo func()) {
					relay.Reset()
					return func() {}
				})
			}},
			{"a 20 s outage", func(t *testing.T, _ time.Time) string {
				s, route := seatOnRoute(t, startServer(t, topSpeedServer), typicalRoundTrip)
				return measureFault(s, func() (undo func()) {
					route.SetLoss(100)
					ends := time.Now().Add(outageLength)
					return func() {
						time.Sleep(time.Until(ends))
						route.SetLoss(0)
					}
				})
			}},
			{"a change of address", func(t *testing.T, _ time.Time) string {
				s, route := seatOnRoute(t, startServer(t, topSpeedServer), typicalRoundTrip)
				return measureFault(s, func() (undo func()) {
					route.ChangeAddress()
					return func() { s.server.WaitLog("msg=resumed") }
				})
			}},
		},
	}
}

func measureFault(s *seat, fault func() (undo func())) string {
	t := s.t
	var client, server time.Duration
	r, ok := interrupt(s, topSpeedClient+" --name ann", func(g *screenGame) {
		undo := fault()
		began := time.Now()
		// This asks more often than rig.WaitUntil would, since it takes the time.
		for ; client == 0 && time.Since(began) < outageLength; time.Sleep(5 * time.Millisecond) {
			if strings.Contains(g.player.Game().Screen, reconnectingText) {
				client = time.Since(began)
			}
		}
		logged, err := time.Parse(time.RFC3339, s.server.WaitLog(`time=(\S+) .*msg="link lost"`)[1])
		must(t, err)
		server = max(logged.Sub(began), 0)
		undo()
	})
	if !ok {
		t.Fatalf("the game did not last, or was too slow: %+v\n%s", r.served.Result, r.seen.Screen)
	}
	r.checkSameGame(t)
	rig.WaitUntil(t, "ann on the leaderboard", func() bool { return isRanked(t, s.server, "ann", r.served.Result.Score) })
	return fmt.Sprintf("%.2f s\t%.2f s\t%.2f s\t%d, %d\t%d of %d\t%d", client.Seconds(), server.Seconds(), r.back.Seconds(),
		r.before.Snake.Score, r.served.Result.Score, r.after.Landed, r.after.Turns, r.served.Result.Rank)
}

// An interruption is what came of a fault in a solo game.
type interruption struct {
	seen   player.Game
	served replay.Game
	before replay.Game   // just before the fault
	back   time.Duration // from the fault's end to the countdown
	after  player.Tally  // the turns since
}

// interrupt plays a solo game that has a fault after its first meal, and some turns after that.
// It is not ok if the snake crashed too soon, or the machine was too slow for a rank.
func interrupt(s *seat, flags string, fault func(*screenGame)) (r interruption, ok bool) {
	s.t.Helper()
	g := s.play(player.Eat, flags)
	defer g.stop()
	ok = g.waitUntil("a meal", func(_ player.Game, served replay.Game) bool { return served.Snake.Score > 0 })
	if ok {
		g.player.SetStyle(player.Roam)
		r.before = g.server.Game()
		countdowns := len(g.player.Game().Countdowns)
		fault(g)
		ended := time.Now()
		ok = g.waitUntil("a new countdown", func(seen player.Game, _ replay.Game) bool { return len(seen.Countdowns) > countdowns })
		r.back = time.Since(ended)
	}
	ok = ok && g.waitUntil("two more turns", func(seen player.Game, _ replay.Game) bool { return len(seen.Keys) >= 2 })
	r.seen, r.served = g.finish()
	r.after.Judge(r.seen, r.served)
	return r, ok && !r.served.Result.TooSlow
}

func (r interruption) countdown() player.Countdown {
	return r.seen.Countdowns[len(r.seen.Countdowns)-1]
}

// checkSameGame expects that the game went on from where the player last saw it.
func (r interruption) checkSameGame(t *testing.T) {
	t.Helper()
	countdown, start := r.countdown(), r.served.Start
	if onServer := (player.Head{At: start.Head, Heading: start.Heading}); countdown.Before != onServer || countdown.During != onServer {
		t.Errorf("the server went on from %+v, and the screen showed %+v", onServer, countdown)
	}
	if len(r.served.Tokens) <= len(r.before.Tokens) || start.Score < r.before.Snake.Score || r.served.Result.Score < start.Score {
		t.Errorf("the game was\n%+v\nand ended as\n%+v", r.before, r.served)
	}
}

const reconnectingText = "Reconnecting"

func isRanked(t *testing.T, server *rig.Server, name string, score int) bool {
	t.Helper()
	table := scoresOf(t, server)
	return regexp.MustCompile(fmt.Sprintf(`(?m)^ *1 +%d .* %s$`, score, name)).MatchString(table)
}
