package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"netsnake/scripts/internal/player"
	"netsnake/scripts/internal/replay"
	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

func TestLiveAndOriginalClientsShareAnArena(t *testing.T) {
	rig.Parallel(t)
	client, original := rig.Command(t, "netsnake"), filepath.Join(rig.Originals(t), "client")
	server := rig.Netsnaked(t, "--listen", "arena=127.0.0.1:0", "--bots", "0", "--delay", "100ms")
	s, _ := seatBehindRelay(t, server, farAway)

	rig.WaitUntil(t, "all three in one room", func() bool {
		g := s.play(player.Roam, "--name new")
		defer g.stop()
		if !g.waitUntil("the live stream", func(_ player.Game, served replay.Game) bool { return len(served.Tokens) > 0 }) {
			return false
		}
		bot := rig.Start(t, client, server.Host, server.Port, "--bot", "--name", "pilot")
		inRoom := func(served replay.Game, name string) bool {
			return slices.ContainsFunc(served.Roster.Players, func(p wire.Player) bool { return p.Name == name })
		}
		g.waitUntil("the autopilot", func(_ player.Game, served replay.Game) bool { return inRoom(served, "pilot") || bot.Exited() })

		c, together := rig.Start(t, original, server.Host, server.Port, "0"), false
		g.waitUntil("the C client", func(seen player.Game, served replay.Game) bool {
			together = inRoom(served, "pilot") && inRoom(served, "anonymous") && strings.Contains(seen.Screen, "pilot") && strings.Contains(seen.Screen, "anonymous")
			return together || c.Exited()
		})
		wantNoFaults(t, c)
		bot.Signal(syscall.SIGTERM)
		if got := bot.Wait(); together && !strings.HasPrefix(got.Stdout, "score=") {
			t.Errorf("the autopilot: %+v", got)
		}
		must(t, g.server.Game().Err)
		return together
	})
}
