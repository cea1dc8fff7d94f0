package server_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"syscall"
	"testing"
	"time"

	"netsnake/epollsrv"
	"netsnake/wire"
)

func openFiles(t *testing.T) int {
	t.Helper()
	entries, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		t.Fatal(err)
	}
	return len(entries)
}

// checkFiles fails the test if it ends with more descriptors open than it has now.
func checkFiles(t *testing.T) {
	t.Helper()
	before := openFiles(t)
	t.Cleanup(func() {
		if after := openFiles(t); after > before {
			t.Errorf("%d descriptors are open, and were %d", after, before)
		}
	})
}

func TestManyGamesOnSeveralLoops(t *testing.T) {
	checkFiles(t)
	c := quick()
	c.Loops, c.Listeners = 3, []epollsrv.Listener{{Addr: "127.0.0.1:0"}, {Addr: "127.0.0.2:0"}}
	r := listen(t, c).serve()
	for range 3 { // later rounds reuse slots and descriptors
		var players []*player
		for i := range 50 {
			players = append(players, dial(t, net.Dialer{}, r.Addrs()[i%2].String()))
		}
		for _, p := range players {
			p.playQuick()
		}
	}
	r.awaitEmpty()
}

func TestAddressFamilies(t *testing.T) {
	if l, err := net.Listen("tcp", "[::1]:0"); err != nil {
		t.Skip("this machine has no IPv6:", err)
	} else {
		l.Close()
	}
	for addr, hosts := range map[string][]string{"127.0.0.1:0": {"127.0.0.1"}, "[::1]:0": {"::1"}, ":0": {"127.0.0.1", "::1"}, "[::]:0": {"127.0.0.1", "::1"}} {
		c := quick()
		c.Listeners = []epollsrv.Listener{{Addr: addr}}
		r := listen(t, c).serve()
		for _, host := range hosts {
			p := dial(t, net.Dialer{}, net.JoinHostPort(host, fmt.Sprint(r.Addrs()[0].Port())))
			p.playQuick()
			r.awaitLog(fmt.Sprint("msg=connected ", p)) // and not as an IPv4-mapped address
		}
	}
}

func TestPortInUse(t *testing.T) {
	c := quick()
	taken := listen(t, c).Addrs()[0].String()
	checkFiles(t)
	c.Listeners = append(c.Listeners, epollsrv.Listener{Addr: taken})
	_, err := epollsrv.Listen(c)
	if want := "listen on " + taken + ": address already in use"; !errors.Is(err, syscall.EADDRINUSE) || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestPortIsFreeAgainAtOnce(t *testing.T) {
	c := quick()
	r := listen(t, c).serve()
	r.join().playQuick() // the server closes first, so its side goes to TIME_WAIT
	if err := r.Shutdown(t.Context()); err != nil {
		t.Fatal(err)
	}
	c.Listeners = []epollsrv.Listener{{Addr: r.Addrs()[0].String()}}
	listen(t, c).serve().join().playQuick()
}

func TestShutdownLetsGamesFinish(t *testing.T) {
	r := listen(t, quick()).serve()
	p := r.join()
	r.awaitLog("msg=connected")
	result := make(chan error)
	go func() { result <- r.Shutdown(t.Context()) }()
	p.playQuick()
	if shutdown, served := <-result, <-r.served; shutdown != nil || !errors.Is(served, epollsrv.ErrServerClosed) {
		t.Errorf("Shutdown returned %v, and Serve %v", shutdown, served)
	}
}

func TestShutdownEndsGamesWhenTimeIsUp(t *testing.T) {
	checkFiles(t)
	r := listenShort(t, endless()).serve()
	p := r.join()
	p.frame()
	ctx, cancel := context.WithCancel(t.Context())
	result := make(chan error)
	go func() { result <- r.Shutdown(ctx) }()

	r.awaitLog(`msg="stopped accepting" online=1`)
	if got := r.Stats(); got.Players != 1 || got.Connections != 1 || !got.Draining {
		t.Errorf("while draining one player: %+v", got)
	}
	cancel()
	p.rest() // and it never closes
	if err := <-result; !errors.Is(err, context.Canceled) {
		t.Errorf("Shutdown returned %v", err)
	}
	r.awaitLog(`cause="the server stopped" online=0`)
}

func TestShutdownResetsNobodyWhoHasConnected(t *testing.T) {
	r := listen(t, endless())
	players := make([]*player, 100) // more than one batch
	for i := range players {
		players[i] = r.join()
	}
	go func() { _ = r.Shutdown(ended()) }()
	for _, p := range players {
		p.rest()
		p.Close()
	}
}

func TestShutdownWithoutServe(t *testing.T) {
	checkFiles(t)
	r := listen(t, quick())
	if shutdown, served := r.Shutdown(t.Context()), r.Serve(); shutdown != nil || !errors.Is(served, epollsrv.ErrServerClosed) {
		t.Errorf("Shutdown returned %v, and then Serve %v", shutdown, served)
	}
}

func TestLocalLeavesNothingOpen(t *testing.T) {
	checkFiles(t)
	conn, err := epollsrv.Local(endless())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if _, err := wire.NewDecoder(conn).Next(); err != nil {
		t.Error(err)
	}
	if addr, ok := conn.RemoteAddr().(*net.TCPAddr); !ok || !addr.IP.IsLoopback() {
		t.Errorf("the local server is at %v, want a loopback port", conn.RemoteAddr())
	}
}

func TestLocalTakesNoSecondPlayer(t *testing.T) {
	conn, err := epollsrv.Local(endless())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	second, err := net.Dial("tcp", conn.RemoteAddr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer second.Close()
	if _, err := wire.NewDecoder(second).Next(); !errors.Is(err, wire.ErrGameOver) {
		t.Errorf("another user of the machine got %v, want a refusal", err)
	}
}

func TestPanicEndsOneSession(t *testing.T) {
	c := quick()
	c.Loops = 1
	r := listenWith(t, c, usualTimeouts, func(h slog.Handler) slog.Handler {
		return trap{Handler: h, Within: "(*Shard).Input", Spring: func() { panic("sprung") }}
	})
	before, victim, after := r.join(), r.join(), r.join()
	victim.send("SNK1" + up)
	r.serve()
	victim.await(wire.Goodbye{Reason: wire.Failed, Text: "the server had a fault"})
	victim.rest()
	victim.Close()
	before.playQuick()
	after.playQuick()
	r.awaitLog(fmt.Sprintf(`level=ERROR msg="a match panicked" %v panic="sprung\ngoroutine `, victim))
	r.awaitEmpty()
	if got := r.Stats().Panics; got != 1 {
		t.Errorf("%d panics, want 1", got)
	}
}

func TestStatsAddUpTheLoops(t *testing.T) {
	r := listen(t, quick()).serve()
	for range 3 {
		r.join().playQuick()
	}
	r.awaitEmpty()
	// The first frame has no tick, and the last tick no frame.
	if s := r.Stats(); s.Frames != 3*quickFrames || s.Ticks != 3*quickFrames || s.SkippedFrames != 0 || s.LateSeconds <= 0 || s.TicksWithin[time.Second] < s.TicksWithin[time.Millisecond] {
		t.Errorf("after 3 games of %d frames: %+v", quickFrames, s)
	}
}
