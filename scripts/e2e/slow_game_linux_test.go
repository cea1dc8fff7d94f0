package e2e

import (
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// So slow a game does not fill the socket, and so show the stall, within the usual limit on a dead link.
func TestClientThatIsStoppedInASlowGameGetsWholeFrames(t *testing.T) {
	rig.ParallelWithoutSlot(t)
	server := rig.Netsnaked(t, "--delay", "8s", "--rows", "40", "--cols", "40")
	conn := server.DialSmallBuffer()
	time.Sleep(18 * time.Second) // the kernel would give the link up after 15 s
	must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	decoder := wire.NewDecoder(conn)
	for range 2 {
		_, _, err := decoder.Receive()
		must(t, err)
	}
}
