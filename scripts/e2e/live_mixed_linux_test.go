package e2e

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
)

func TestLiveAndOriginalClientsShareAnArena(t *testing.T) {
	t.Parallel()
	client, original := rig.Command(t, "netsnake"), filepath.Join(rig.Originals(t), "client")
	server := rig.Netsnaked(t, "--listen", "arena=127.0.0.1:0", "--bots", "0", "--delay", "100ms")
	term := netsnake(t, rig.NewRelay(t, server.Addr(), farAway, nil).Addr, "--name", "new", "--bot")
	term.WaitFor("ping")

	startPilot := func() *rig.Process { return rig.Start(t, client, server.Addr(), "--bot", "--name", "pilot") }
	pilot, c := startPilot(), rig.Start(t, original, server.Host, server.Port, "0")
	term.Watch("all three in one room", func(screen string) bool {
		if strings.Contains(screen, "Game over") {
			playAgain(term)
		}
		if pilot.Exited() {
			pilot = startPilot()
			return false
		}
		if c.Exited() {
			wantNoFaults(t, c)
			c = rig.Start(t, original, server.Host, server.Port, "0")
		}
		return strings.Contains(screen, "pilot") && strings.Contains(screen, "anonymous")
	})
	wantNoFaults(t, c)
	pilot.Signal(syscall.SIGTERM)
	if got := pilot.Wait(); !strings.HasPrefix(got.Stdout, "score=") {
		t.Errorf("the autopilot: %+v", got)
	}
	quit(t, term)
}
