package e2e

import (
	"net"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

func TestPlayersBeyondTheFileLimitWaitTheirTurn(t *testing.T) {
	t.Parallel()
	const files = 32
	server := rig.Netsnaked(t, "--delay", "10s", "--loops", "1")
	server.LimitFiles(files)
	var players []net.Conn
	for range files {
		players = append(players, server.Dial())
	}
	server.WaitLog(`level=WARN .*too many open files`)

	for i, conn := range players {
		if _, err := wire.NewDecoder(conn).Next(); err != nil {
			t.Fatalf("player %d: %v", i, err)
		}
		conn.Close()
	}
}

func TestSecondSignalToTheServerIsAGameOver(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "10s", "--drain", "1h")
	term := netsnake(t, server.Host, server.Port)
	term.WaitFor("Score 0")
	server.Signal(syscall.SIGTERM)
	server.WaitLog(`msg="stopped accepting" online=1`)
	server.Signal(syscall.SIGINT)
	term.WaitFor("Game over")
	if got := server.Wait(); got.Status != 0 {
		t.Errorf("netsnaked's status is %d, want 0", got.Status)
	}
	quit(t, term)
}
