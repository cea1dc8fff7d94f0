package e2e

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

// serveOverLossyLink starts a server at one end of a link that loses 2% of its
// packets. join starts a client at the other end.
func serveOverLossyLink(t *testing.T) (link rig.Link, server *rig.Server, join func(flags ...string) *rig.Terminal) {
	t.Helper()
	link = rig.NewLink(t)
	link.SetLoss(2)
	// These games must not end by themselves, so their edges wrap round.
	server = rig.ServerOf(rig.Start(t, link.A.Command(rig.Command(t, "netsnaked"), "--listen", "wrap="+link.A.Addr+":0", "--data", "",
		"--delay", "100ms", "--min-delay", "100ms")...))
	return link, server, func(flags ...string) *rig.Terminal {
		return rig.InTerminal(t, 80, 24, link.B.Command(commandLine(t, append(flags, server.Host, server.Port)...)...)...)
	}
}

func TestLinkThatLosesPackets(t *testing.T) {
	rig.Parallel(t)
	link, _, join := serveOverLossyLink(t)
	endless := []*rig.Terminal{join(), join("--classic")}
	player := join("--mode", "solo")
	new(view).playWholeGame(player, arrows)
	quit(t, player)

	rig.WaitUntil(t, "lost packets each way", func() bool {
		time.Sleep(200 * time.Millisecond) // each reading starts a process
		return link.A.Dropped() > 0 && link.B.Dropped() > 0
	})
	for _, term := range endless {
		quit(t, term) // its status would be 1 if it had lost the connection
	}
}

func TestLinkThatDies(t *testing.T) {
	rig.ParallelWithoutSlot(t)
	link, server, join := serveOverLossyLink(t)
	moving, paused, classic := join("--name", "moving"), join("--name", "paused"), join("--classic")
	paused.WaitFor("p pause")
	paused.Press("p")
	paused.WaitFor("Paused")
	moving.WaitFor("p pause")
	classic.WaitFor("Score")

	link.SetLoss(100)
	died := time.Now()
	classic.WaitFor("Waiting for the server")
	for _, term := range []*rig.Terminal{moving, paused} {
		term.WaitFor("Reconnecting")
		t.Logf("a live client has said so after %.1f s", time.Since(died).Seconds())
		term.Press("x")
	}
	moving.Press("Enter") // its game was not paused, so it asks first
	for term, want := range map[*rig.Terminal]string{moving: "gave up", paused: "gave up", classic: "lost"} {
		term.WaitFor("Connection lost")
		term.Press("q")
		if got := term.Wait(); got.Status != 1 || !strings.Contains(got.Stderr, want) {
			t.Errorf("got %+v, want status 1 and %q", got, want)
		}
	}
	server.WaitLog(`msg=left .*online=2`)
	t.Logf("the server has freed the classic game after %.1f s", time.Since(died).Seconds())

	// The live games wait to be resumed, but do not hold a shutdown up.
	server.Signal(syscall.SIGTERM)
	if got := server.Wait(); got.Status != 0 || strings.Count(got.Stderr, `msg="link lost"`) != 2 {
		t.Errorf("got %+v, want status 0 and two lost links", got)
	}
}
