package e2e

import (
	"net"
	"net/http"
	"os/signal"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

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

func TestDrain(t *testing.T) {
	t.Parallel()
	const drain = 500 * time.Millisecond
	fx := newFaultFixture(t, rig.Netsnaked(t, faultFlags("--drain", drain.String())...))
	began := time.Now()
	fx.Signal(syscall.SIGINT)
	for _, b := range fx.healthy {
		must(t, rig.Receive(t, b.done))
	}
	if took, status := time.Since(began), fx.Wait().Status; took < drain || status != 0 {
		t.Errorf("the games ended after %v and the status is %d, want %v and 0", took, status, drain)
	}
}

func TestClosedTerminalIsAGameOver(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("the server would inherit nohup")
	}
	t.Parallel()
	fx := startFaultFixture(t)
	fx.Signal(syscall.SIGHUP)
	must(t, rig.Receive(t, fx.healthy[0].done))
}

func TestStatusPages(t *testing.T) {
	t.Parallel()
	fx := startFaultFixture(t, "--drain", "1h", "--max-players", "4")
	want := func(server *rig.Server, path string, status int, text string) {
		t.Helper()
		if got, page := server.Get(path); got != status || !strings.Contains(page, text) {
			t.Errorf("%s: got %d %.200q, want %d %q", path, got, page, status, text)
		}
	}
	readToEnd(t, fx.Dial())
	want(fx.Server, "/healthz", http.StatusOK, "ok")
	want(fx.Server, "/metrics", http.StatusOK, "\nnetsnake_players 4\n")
	want(fx.Server, "/metrics", http.StatusOK, "\n"+`netsnake_refusals_total{reason="players"} 1`+"\n")
	want(fx.Server, "/debug/pprof/", http.StatusOK, "goroutine")
	want(rig.Netsnaked(t, "--http", "127.0.0.1:0"), "/debug/pprof/", http.StatusNotFound, "")

	fx.Signal(syscall.SIGTERM)
	fx.WaitLog(`msg="stopped accepting" online=4`)
	want(fx.Server, "/healthz", http.StatusServiceUnavailable, "draining")
	fx.waitFrames(5)
	if conn, err := net.Dial("tcp", fx.Addr()); err == nil {
		conn.Close()
		t.Error("it still accepts")
	}
}

func TestIdleLoopsHaveNoTimeout(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--loops", "3", "--delay", "1ms", "--cols", strconv.Itoa(faultCols))
	for range 3 {
		readToEnd(t, server.Dial())
	}
	// The arguments of epoll_wait: the instance, a buffer for 256 events, and a timeout of -1.
	blocked := regexp.MustCompile(`^\d+ \w+ \w+ 0x100 0xf{8,16} `)
	rig.WaitUntil(t, "the loops and the acceptor to block", func() bool {
		return len(slices.DeleteFunc(server.Proc().Threads("syscall"), func(call string) bool { return !blocked.MatchString(call) })) == 4
	})
}

func TestFullServerSaysSo(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--max-players", "1", "--delay", "10s")
	server.Dial()
	// On a stalled machine the greeting can miss its half second.
	wantOneLine(t, netsnake(t, server.Host, server.Port).Wait(), 1, `netsnake: no game from .*: (the server is full|it refused us .*)`)
}

func TestMorePlayersThanFiles(t *testing.T) {
	t.Parallel()
	got := rig.Run(t, rig.Shell, "-c", `ulimit -n 255 && exec "$0" --listen 127.0.0.1:0 --loops 2 --max-players 151`, rig.Command(t, "netsnaked"))
	wantOneLine(t, got, 1, `netsnaked: the limit of 255 open files has room for 150 players, not 151 \(raise it with ulimit -n\)`)
}
