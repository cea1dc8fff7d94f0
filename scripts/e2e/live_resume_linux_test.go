package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

// steerUp waits until a game that cannot end is under way, and then until its snake has answered to a key.
func steerUp(term *rig.Terminal) {
	term.Watch("the snake to go up", func(screen string) bool {
		if isPaused(screen) {
			playAgain(term)
		}
		term.Press("Up")
		return strings.Contains(screen, "p pause") && strings.Contains(screen, `/\`) && !strings.Contains(screen, "Reconnecting")
	})
}

func TestSoloGameOutlivesItsConnection(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(*rig.Server, *rig.Relay, *rig.Terminal){
		"a reset": func(server *rig.Server, relay *rig.Relay, _ *rig.Terminal) {
			relay.Reset()
			server.WaitLog("msg=resumed")
		},
		"an outage": func(server *rig.Server, relay *rig.Relay, term *rig.Terminal) {
			restore := relay.GoDark()
			term.WaitFor("Reconnecting")
			server.WaitLog(`msg="link lost" .*fell silent`)
			restore()
			server.WaitLog("msg=resumed")
		},
		"a change of address": func(server *rig.Server, relay *rig.Relay, _ *rig.Terminal) {
			server.WaitLog("msg=resumed .*from=" + regexp.QuoteMeta(relay.ChangeAddress()) + ":")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := rig.Netsnaked(t, strings.Fields("--delay 120ms"+endlessListener)...)
			relay := rig.NewRelay(t, server.Addr(), 80*time.Millisecond, nil)
			term := netsnake(t, relay.Addr, "--mode", "wrap", "--name", "ann")
			term.WaitFor("ping")
			fault(server, relay, term)
			steerUp(term)
			quit(t, term)
			server.WaitLog(`msg=left .*cause="it left" .*name=ann`)
		})
	}
}
