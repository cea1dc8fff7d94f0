package e2e

import (
	"testing"
	"time"

	"netsnake/scripts/internal/player"
	"netsnake/scripts/internal/replay"
	"netsnake/scripts/internal/rig"
)

func TestPauseOutlastsAProxysIdleTimeout(t *testing.T) {
	rig.ParallelWithoutSlot(t)
	const idleTimeout, pongsWanted = 2 * time.Second, 5 // a pong comes each second
	s, relay := seatBehindRelay(t, rig.Netsnaked(t, "--delay", "100ms"), 0)
	s.addr = rig.HAProxy(t, relay.Addr, idleTimeout)

	// A resume would hide a lack of heartbeats. A stalled machine can cause one, so then the test starts anew.
	rig.WaitUntil(t, "a long pause on one connection", func() bool {
		g := s.play(player.Idle, "--mode wrap")
		defer g.stop()
		if !g.waitForText("p pause") {
			return false
		}
		onOneConnection := func(what string, done func(replay.Game) bool) bool {
			met := g.waitUntil(what, func(_ player.Game, served replay.Game) bool { return done(served) || len(served.Tokens) != 1 })
			return met && len(g.server.Game().Tokens) == 1
		}
		g.press("p")
		if !onOneConnection("the pause", func(served replay.Game) bool { return served.Paused }) {
			return false
		}
		paused := g.server.Game()
		if !onOneConnection("heartbeats", func(served replay.Game) bool { return served.Pongs >= paused.Pongs+pongsWanted }) {
			return false
		}
		g.press("p")
		return onOneConnection("moves after the pause", func(served replay.Game) bool { return !served.Paused && served.Ticks > paused.Ticks+5 })
	})
}
