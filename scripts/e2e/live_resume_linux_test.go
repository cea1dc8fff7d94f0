package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"netsnake/scripts/internal/player"
	"netsnake/scripts/internal/replay"
	"netsnake/scripts/internal/rig"
)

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

func TestSoloGameOutlivesItsConnection(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(*screenGame, *rig.Relay) (wantLog string){
		"a reset": func(_ *screenGame, relay *rig.Relay) string {
			relay.Reset()
			return "msg=resumed"
		},
		"an outage": func(g *screenGame, relay *rig.Relay) string {
			defer relay.GoDark()()
			g.waitForText(reconnectingText)
			g.waitUntil("the server to hang up", func(_ player.Game, served replay.Game) bool { return served.Closed || served.Over })
			return `(?s)msg="link lost" .*fell silent.*msg=resumed`
		},
		"a change of address": func(_ *screenGame, relay *rig.Relay) string {
			return "msg=resumed .*from=" + regexp.QuoteMeta(relay.ChangeAddress()) + ":"
		},
	} {
		t.Run(name, func(t *testing.T) {
			rig.ParallelWithoutSlot(t)
			var r interruption
			var server *rig.Server
			var wantLog string
			rig.WaitUntil(t, "a game that goes on from where it was seen", func() (ok bool) {
				server = rig.Netsnaked(t, strings.Fields(smallAndSlow+" -v --drain 0")...)
				s, relay := seatBehindRelay(t, server, 80*time.Millisecond)
				r, ok = interrupt(s, "--name ann", func(g *screenGame) { wantLog = fault(g, relay) })
				return ok && r.countdown().Before == r.countdown().During // a stalled player can miss the last move before the link's panel
			})
			r.checkSameGame(t)
			server.WaitLog(wantLog)
			rig.WaitUntil(t, "ann on the leaderboard", func() bool { return isRanked(t, server, "ann", r.served.Result.Score) })

			server.Signal(syscall.SIGTERM)
			log := server.Wait().Stderr
			for _, token := range r.served.Tokens {
				if secret := token[strings.LastIndex(token, ".")+1:]; strings.Contains(log, secret) {
					t.Errorf("the token %s is in the log", token)
				}
			}
		})
	}
}

const reconnectingText = "Reconnecting"

func isRanked(t *testing.T, server *rig.Server, name string, score int) bool {
	t.Helper()
	table := run(t, "netsnake", server.Host, server.Port, "--scores").Stdout
	return regexp.MustCompile(fmt.Sprintf(`(?m)^ *1 +%d .* %s$`, score, name)).MatchString(table)
}

// In a stall that is shorter than a dead link, the snake answers to its keys as ever.
func TestSoloGameRunsOnThroughAStall(t *testing.T) {
	rig.Parallel(t)
	s, relay := seatBehindRelay(t, rig.Netsnaked(t, strings.Fields(smallAndSlow)...), 0)
	var tally player.Tally
	rig.WaitUntil(t, "a turn in a stall, with no reconnection", func() bool {
		g := s.play(player.Roam, "")
		g.waitUntil("a move", func(_ player.Game, served replay.Game) bool { return len(served.Moves) > 0 })
		resume, keys := relay.Stall(), len(g.player.Game().Keys)
		turned := g.waitUntil("a turn on the screen", func(seen player.Game, _ replay.Game) bool {
			return len(seen.Keys) > keys && seen.Keys[keys].Drawn || strings.Contains(seen.Screen, reconnectingText)
		})
		resume()
		tally = player.Tally{}
		tally.Judge(g.finish())
		return turned && tally.Resumes == 0
	})
	if tally.Redrawn > 0 {
		t.Errorf("got %+v, want every turn where the screen showed it", tally)
	}
}
