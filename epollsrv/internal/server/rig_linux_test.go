package server_test

import (
	"context"
	"errors"
	"flag"
	"io"
	"log/slog"
	"net"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/operator"
	"netsnake/wire"
	"netsnake/wire/secure"
)

// waitLimit bounds every wait. Only a failing test uses it up.
const waitLimit = 60 * time.Second

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "16") // these tests mostly wait, so several can share a processor
	goleak.VerifyTestMain(m)
}

// A rig is a server on a loopback port, with its log.
type rig struct {
	*epollsrv.Server
	t        testing.TB
	served   chan error
	operator *operator.Link

	mu  sync.Mutex
	log strings.Builder
}

// quick returns a game that lasts 47 frames if left alone. Those fit in any
// client's receive buffer, so that a busy machine cannot cause a skipped one.
func quick() epollsrv.Config {
	c := epollsrv.DefaultConfig()
	c.Listeners, c.Loops, c.Delay, c.Seed = []epollsrv.Listener{{Addr: "127.0.0.1:0"}}, 2, 2*time.Millisecond, new(uint64(1))
	c.Dialect.Rows, c.Dialect.Cols = 5, 64
	return c
}

const quickFrames = 47

// endless returns a game that outlasts any test.
func endless() epollsrv.Config {
	c := quick()
	c.Delay = wire.MaxDelay
	return c
}

// listen does not yet serve. What clients send until then is in time for their first tick.
func listen(t testing.TB, c epollsrv.Config) *rig {
	t.Helper()
	return listenWith(t, c, usualTimeouts, plainLog)
}

var (
	usualTimeouts = loop.DefaultTimeouts

	// shortTimeouts are for the tests that have to sit one out.
	shortTimeouts = loop.Timeouts{Stall: time.Second, StallCheck: 100 * time.Millisecond, Linger: 200 * time.Millisecond, Hold: usualTimeouts.Hold, Probe: 200 * time.Millisecond}
)

func listenShort(t testing.TB, c epollsrv.Config) *rig {
	t.Helper()
	return listenWith(t, c, shortTimeouts, plainLog)
}

func plainLog(h slog.Handler) slog.Handler { return h }

// A trap is a log that calls Spring when a loop uses it from within a given function.
type trap struct {
	slog.Handler
	Within string
	Spring func()
}

func (t trap) Enabled(context.Context, slog.Level) bool {
	if strings.Contains(string(debug.Stack()), t.Within) {
		t.Spring()
	}
	return true
}

var timeoutsLock sync.Mutex

// newServer is epollsrv.Listen with other timeouts. Parallel tests must not call that themselves.
func newServer(c epollsrv.Config, timeouts loop.Timeouts) (*epollsrv.Server, error) {
	timeoutsLock.Lock()
	defer timeoutsLock.Unlock()
	defer func() { loop.DefaultTimeouts = usualTimeouts }()
	loop.DefaultTimeouts = timeouts
	return epollsrv.Listen(c)
}

func listenWith(t testing.TB, c epollsrv.Config, timeouts loop.Timeouts, wrap func(slog.Handler) slog.Handler) *rig {
	t.Helper()
	r := &rig{t: t, served: make(chan error, 1), operator: c.Operator}
	c.Logger = slog.New(wrap(slog.NewTextHandler(r, &slog.HandlerOptions{Level: slog.LevelDebug})))
	var err error
	r.Server, err = newServer(c, timeouts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Shutdown(ended()) })
	return r
}

func (r *rig) serve() *rig {
	go func() { r.served <- r.Serve() }()
	return r
}

func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

func (r *rig) Write(b []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(b)
}

func (r *rig) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.String()
}

func (r *rig) await(what string, done func() bool) {
	r.t.Helper()
	for start := time.Now(); !done(); time.Sleep(time.Millisecond) {
		if time.Since(start) > waitLimit {
			r.t.Fatalf("gave up waiting for %s, with %+v and the log:\n%s", what, r.Stats(), r.logged())
		}
	}
}

func (r *rig) awaitLog(text string) {
	r.t.Helper()
	r.await(text, func() bool { return strings.Contains(r.logged(), text) })
}

func (r *rig) awaitEmpty() {
	r.t.Helper()
	r.await("every client to go", func() bool { return r.Stats().Connections == 0 && r.Stats().Players == 0 })
}

// A player is a client that a test drives.
type player struct {
	*net.TCPConn
	t       testing.TB
	decoder *wire.Decoder
	link    *secure.Link // nil unless it is encrypted
}

func (r *rig) join() *player { return dial(r.t, net.Dialer{}, r.Addrs()[0].String()) }

// joinNarrow connects with the smallest receive buffer that the kernel allows.
func (r *rig) joinNarrow() *player {
	return dial(r.t, net.Dialer{Control: func(_, _ string, c syscall.RawConn) (err error) {
		return errors.Join(c.Control(func(fd uintptr) {
			err = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 1)
		}), err)
	}}, r.Addrs()[0].String())
}

func dial(t testing.TB, d net.Dialer, addr string) *player {
	t.Helper()
	conn, err := d.Dial("tcp", addr)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	if err := conn.SetDeadline(time.Now().Add(waitLimit)); err != nil {
		t.Fatal(err)
	}
	return &player{conn.(*net.TCPConn), t, wire.NewDecoder(conn), nil}
}

func (p *player) String() string { return "client=" + p.LocalAddr().String() }

// serverEnd returns the server's descriptor for the connection, which is in this process too.
func (p *player) serverEnd() int {
	p.t.Helper()
	port := func(addr syscall.Sockaddr, _ error) int {
		if v4, ok := addr.(*syscall.SockaddrInet4); ok {
			return v4.Port
		}
		return 0
	}
	entries, _ := os.ReadDir("/proc/self/fd")
	for _, entry := range entries {
		fd, _ := strconv.Atoi(entry.Name())
		if port(syscall.Getpeername(fd)) == p.LocalAddr().(*net.TCPAddr).Port && port(syscall.Getsockname(fd)) == p.RemoteAddr().(*net.TCPAddr).Port {
			return fd
		}
	}
	p.t.Fatal("the server has no socket for", p)
	return -1
}

func (p *player) send(b string) {
	p.t.Helper()
	if p.link != nil {
		b = string(p.link.Seal(nil, []byte(b)))
	}
	if _, err := p.Write([]byte(b)); err != nil {
		p.t.Fatal(err)
	}
}

func (p *player) frame() wire.Frame {
	p.t.Helper()
	f, err := p.decoder.Next()
	if err != nil {
		p.t.Fatal(err)
	}
	return f
}

// rest reads whole frames, the word for game over, and a clean end of the stream.
func (p *player) rest() (frames []wire.Frame) {
	p.t.Helper()
	f, err := p.decoder.Next()
	for ; err == nil; f, err = p.decoder.Next() {
		frames = append(frames, f)
	}
	if !errors.Is(err, wire.ErrGameOver) {
		p.t.Fatalf("after %d frames: %v", len(frames), err)
	}
	if extra, err := io.ReadAll(p); len(extra) > 0 || err != nil {
		p.t.Fatalf("after the game over: %d bytes and %v", len(extra), err)
	}
	return frames
}

// playQuick sits through a quick game, checks that no frame is missing, and leaves.
func (p *player) playQuick() {
	p.t.Helper()
	defer p.Close()
	if got, want := path(p.rest()), strings.Repeat(">", quickFrames-1); got != want {
		p.t.Fatalf("the snake went %s, want %s", got, want)
	}
}

// path spells the head's moves as arrows, with '?' for a jump.
func path(frames []wire.Frame) string {
	arrows := map[[2]int32]byte{{-1, 0}: '^', {0, -1}: '<', {1, 0}: 'v', {0, 1}: '>'}
	var moves []byte
	for i := 1; i < len(frames); i++ {
		arrow, ok := arrows[[2]int32{frames[i].HeadX - frames[i-1].HeadX, frames[i].HeadY - frames[i-1].HeadY}]
		if !ok {
			arrow = '?'
		}
		moves = append(moves, arrow)
	}
	return string(moves)
}
