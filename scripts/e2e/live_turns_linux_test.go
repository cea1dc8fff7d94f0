package e2e

import (
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/player"
	"netsnake/scripts/internal/replay"
	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// In these tests the round trip is two and a half moves long, so no turn can land by luck. A
// busy machine can make any key late, so they play on until enough have landed in a row.
const (
	farAway      = 300 * time.Millisecond
	smallAndSlow = "--rows 10 --cols 14 --delay 120ms --min-delay 120ms"
	wantedStreak = 5
)

// An account is one game as the player saw it, and as the server played it.
type account struct {
	seen   player.Game
	served replay.Game
}

// playRound has a player in each seat steer, until the first of them has had enough.
func playRound(seats []*seat, flags string, enough func(player.Game, replay.Game) bool) (accounts []account) {
	var games []*screenGame
	for _, s := range seats {
		games = append(games, s.play(player.Roam, flags))
	}
	games[0].waitUntil("enough turns", enough)
	for _, g := range games {
		g.player.SetStyle(player.Idle)
	}
	for _, g := range games {
		seen, served := g.finish()
		accounts = append(accounts, account{seen, served})
	}
	return accounts
}

func judge(tally *player.Tally, accounts []account) {
	for _, a := range accounts {
		tally.Judge(a.seen, a.served)
	}
}

// seatsFor returns as many as the mode needs people.
func seatsFor(mode wire.Mode, newSeat func() *seat) []*seat {
	if mode == wire.Duel {
		return []*seat{newSeat(), newSeat()}
	}
	return []*seat{newSeat()}
}

func TestTurnsLandWhereTheyWereSeen(t *testing.T) {
	t.Parallel()
	for _, mode := range []wire.Mode{wire.Solo, wire.Duel, wire.Arena} {
		t.Run(string(mode), func(t *testing.T) {
			rig.Parallel(t)
			server := rig.Netsnaked(t, strings.Fields(smallAndSlow+" --bots 0")...)
			seats := seatsFor(mode, func() *seat {
				s, _ := seatBehindRelay(t, server, farAway)
				return s
			})
			var tally player.Tally
			rig.WaitUntil(t, "turns that land, one of them before a wall", func() bool {
				judge(&tally, playRound(seats, "--mode "+string(mode), func(seen player.Game, served replay.Game) bool {
					var sofar player.Tally
					sofar.Judge(seen, served)
					return sofar.Streak >= wantedStreak && sofar.WallLanded > 0 || len(seen.Keys) > 10*wantedStreak
				}))
				t.Logf("%d of %d landed, %d of them before a wall", tally.Landed, tally.Turns, tally.WallLanded)
				return tally.Streak >= wantedStreak && tally.WallLanded > 0
			})
			if mode == wire.Solo && tally.Resumes == 0 && tally.Redrawn > 0 {
				t.Errorf("the server made %d turns on another cell than the screen showed", tally.Redrawn)
			}
		})
	}
}

// This is the control: the same player and judge, with a client that cannot predict.
func TestClassicTurnsMissFromAfar(t *testing.T) {
	rig.Parallel(t)
	s, _ := seatBehindRelay(t, rig.Netsnaked(t, strings.Fields(smallAndSlow)...), farAway)
	rig.WaitUntil(t, "a game in which every turn misses", func() bool { // one can land while the server is stalled
		var tally player.Tally
		judge(&tally, playRound([]*seat{s}, "--classic", func(seen player.Game, _ replay.Game) bool { return len(seen.Keys) >= 3 }))
		t.Logf("%d of %d landed", tally.Landed, tally.Turns)
		return tally.Turns >= 2 && tally.Landed == 0
	})
}

// Joining and the result are paid for once, so this counts from the first move.
func TestPayloadForAMove(t *testing.T) {
	t.Parallel()
	for mode, limit := range map[wire.Mode]float64{wire.Solo: 12, wire.Arena: 24} {
		t.Run(string(mode), func(t *testing.T) {
			rig.Parallel(t)
			s, relay := seatBehindRelay(t, rig.Netsnaked(t, "--delay", "80ms"), 80*time.Millisecond)
			rig.WaitUntil(t, "a stretch of moves within the limit", func() bool {
				g := s.play(player.Roam, "--mode "+string(mode))
				defer g.stop()
				var bytes, ticks [2]int
				for i, moves := range []int{1, 40} {
					if !g.waitUntil("moves", func(_ player.Game, served replay.Game) bool { return len(served.Moves) >= moves }) {
						return false
					}
					bytes[i], ticks[i] = relay.Payload(), g.server.Game().Ticks
				}
				perMove := float64(bytes[1]-bytes[0]) / float64(ticks[1]-ticks[0])
				t.Logf("%.1f bytes for a move", perMove)
				return perMove <= limit
			})
		})
	}
}
