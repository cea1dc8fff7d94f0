package e2e

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

// A lossyLink is a server's machine and a client's.
type lossyLink [2]rig.Machine

// dropEvery loses one TCP packet in n each way from now on. They are dropped as they arrive, so the sender learns nothing.
func (l lossyLink) dropEvery(n int) {
	for _, m := range l {
		m.Configure(fmt.Sprintf("nft 'flush chain inet link in; add rule inet link in meta l4proto tcp numgen inc mod %d == %d counter drop'", n, n-1))
	}
}

func (l lossyLink) hasDroppedEachWay() bool {
	return !slices.ContainsFunc(l[:], func(m rig.Machine) bool { return strings.Contains(m.Configure("nft list ruleset"), "packets 0 ") })
}

// serveOverLossyLink starts a server at one end of a link that loses 2% of its
// packets. join starts a client at the other end. It is for an isolated test.
func serveOverLossyLink(t *testing.T) (link lossyLink, server *rig.Server, join func(flags ...string) *rig.Terminal) {
	t.Helper()
	lan := rig.NewLAN(t)
	link = lossyLink{lan.NewMachine(), lan.NewMachine()}
	for _, m := range link {
		m.Configure("ip link set eth0 gso_max_segs 1") // so that packets are lost one by one
		m.Configure("nft 'add table inet link; add chain inet link in { type filter hook input priority 0; }'")
	}
	link.dropEvery(50)
	// These games must not end by themselves, so their edges wrap round.
	server = rig.ServerOf(rig.Start(t, link[0].Command(rig.Command(t, "netsnaked"), "--listen", "wrap="+link[0].Addr+":0", "--data", "",
		"--delay", "100ms", "--min-delay", "100ms")...))
	return link, server, func(flags ...string) *rig.Terminal {
		return rig.InTerminal(t, 80, 24, link[1].Command(commandLine(t, append(flags, server.Host, server.Port)...)...)...)
	}
}

func TestLinkThatLosesPackets(t *testing.T) {
	t.Parallel()
	rig.Need(t, "tmux")
	if !rig.Isolate(t) {
		return
	}
	link, _, join := serveOverLossyLink(t)
	endless := []*rig.Terminal{join(), join("--classic")}
	player := join("--mode", "solo")
	new(view).playWholeGame(player, arrows)
	quit(t, player)

	rig.WaitUntil(t, "lost packets each way", link.hasDroppedEachWay)
	for _, term := range endless {
		quit(t, term) // its status would be 1 if it had lost the connection
	}
}

func TestLinkThatDies(t *testing.T) {
	t.Parallel()
	rig.Need(t, "tmux")
	if !rig.Isolate(t) {
		return
	}
	link, server, join := serveOverLossyLink(t)
	moving, paused, classic := join("--name", "moving"), join("--name", "paused"), join("--classic")
	paused.WaitFor("p pause")
	paused.Press("p")
	paused.WaitFor("Paused")
	moving.WaitFor("p pause")
	classic.WaitFor("Score")

	link.dropEvery(1)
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
