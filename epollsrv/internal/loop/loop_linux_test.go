package loop

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/logqueue"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/shard"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

const up, down = "w\x00\x00\x00", "s\x00\x00\x00"

// endless returns games that tick only when a test skips time.
func endless() shard.Config {
	c := shard.Config{Config: room.Config{Dialect: wire.DefaultDialect(), Delay: wire.MaxDelay, MinDelay: wire.MaxDelay, Seed: new(uint64(1)), Today: time.Now}}
	c.Dialect.Rows, c.Dialect.Cols = 5, 64
	return c
}

// A bareLoop is one that a test runs by hand, an iteration at a time.
type bareLoop struct {
	*Loop
	t *testing.T
}

// firstLoopHandler has every shared room on the first loop, and asks nobody.
type firstLoopHandler struct{}

func (firstLoopHandler) Handshake(*Loop, *Conn)                 {}
func (firstLoopHandler) Screen(*Loop, *Conn)                    {}
func (firstLoopHandler) Identify(*Loop, *Conn)                  {}
func (firstLoopHandler) Store(*Loop, *Conn)                     {}
func (firstLoopHandler) Locate(*Loop, *Conn) bool               { return false }
func (firstLoopHandler) Home(l *Loop, _ *session.Request) *Loop { return l.group.Loops[0] }

// twoLoops returns loops of which the second is the home of shared rooms.
func twoLoops(t *testing.T, c shard.Config, handler slog.Handler) (from, home bareLoop) {
	t.Helper()
	log := logqueue.New(handler)
	t.Cleanup(log.Close)
	gate := admission.NewGate(admission.New(admission.Limits{}), nil, nil, log)
	g, err := NewGroup(Config{Loops: 2, Games: &c, Timeouts: DefaultTimeouts}, firstLoopHandler{}, gate, log)
	t.Cleanup(g.Close)
	if err != nil {
		t.Fatal(err)
	}
	return bareLoop{g.Loops[1], t}, bareLoop{g.Loops[0], t}
}

func newBareLoop(t *testing.T, c shard.Config, log slog.Handler) bareLoop {
	_, home := twoLoops(t, c, log)
	return home
}

// join returns the client's end of a new conn, which has sent keys.
func (l bareLoop) join(keys string) socket.Conn {
	l.t.Helper()
	a, client := l.connect(keys)
	l.admit(a)
	return client
}

func (l bareLoop) connect(keys string) (arrival, socket.Conn) {
	l.t.Helper()
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err == nil {
		_, err = unix.Write(ends[1], []byte(keys))
	}
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(socket.Conn(ends[1]).Close)
	return arrival{peer: netip.MustParseAddrPort("192.0.2.1:1"), game: session.Listener{Mode: wire.Wrap}, sock: socket.Conn(ends[0]), slot: admission.Player}, socket.Conn(ends[1])
}

// skip makes time pass, as in a stall.
func (l bareLoop) skip(d time.Duration) { l.group.started = l.group.started.Add(-d) }

func (l bareLoop) iterations(n int) {
	l.t.Helper()
	for range n {
		l.poller.Wake() // so that it does not wait for a deadline
		if err := l.iterate(); err != nil {
			l.t.Fatal(err)
		}
	}
}

func TestFrameThatTakesManyWrites(t *testing.T) {
	c := endless()
	c.Dialect.Rows, c.Dialect.Cols = 128, 128
	l := newBareLoop(t, c, slog.DiscardHandler)
	player, buffer := l.join(""), make([]byte, 1<<20)
	n, _ := player.Read(buffer)
	if err := unix.SetsockoptInt(int(l.conns.At(0).sock), unix.SOL_SOCKET, unix.SO_SNDBUF, 1); err != nil {
		t.Fatal(err)
	}
	l.skip(wire.MaxDelay)
	reads := 0
	for size := 4 + c.Dialect.FrameLength(); n < 2*size && reads < 1000; reads++ {
		l.iterations(1)
		more, _ := player.Read(buffer[n:])
		n += more
	}
	d := wire.NewDecoder(bytes.NewReader(buffer[:n]))
	first, _ := d.Next()
	if second, err := d.Next(); err != nil || reads < 3 || second.HeadY != first.HeadY+1 {
		t.Errorf("after %d reads the head went from column %d to %d, with %v", reads, first.HeadY, second.HeadY, err)
	}
}

func TestNewcomersWaitForLateGames(t *testing.T) {
	l := newBareLoop(t, endless(), slog.DiscardHandler)
	l.join("")
	for range 50 {
		a, _ := l.connect("")
		l.inbox.deliver(a)
	}
	l.skip(wire.MaxDelay + time.Second)
	for _, want := range []int{2, 34, 51} {
		l.iterations(1)
		if l.conns.Len() != want {
			t.Fatalf("%d are in, want %d", l.conns.Len(), want)
		}
	}
}

func TestKeysOfACrowdAllSteerTheNextTick(t *testing.T) {
	l := newBareLoop(t, endless(), slog.DiscardHandler)
	// More than one wait reports. The last to join are the first to tick, and their keys the last to be reported.
	for i := range 300 {
		l.now = time.Duration(300-i) * time.Millisecond
		l.join(up)
	}
	l.now = 0
	l.join("SNK1") // which is due first, until reading it takes its timer away
	l.skip(wire.MaxDelay + time.Second)
	l.iterations(2)
	for c := range l.conns.All() {
		if s := c.Session.Snake(); s.Head.Row != 1 && !c.Session.Greeted {
			t.Fatalf("snake %d is %+v, want it one step up", c.token.Index, s)
		}
	}
}

func TestStallWithinABatchGivesNoSecondMove(t *testing.T) {
	var l bareLoop
	l = newBareLoop(t, endless(), trap{slog.DiscardHandler, "(*Loop).tick", func() { l.skip(time.Minute) }})
	l.join("SNK1") // which is sent away, and logged, when the other is first due
	l.iterations(1)
	l.now += time.Millisecond
	l.join("")
	l.skip(wire.MaxDelay + l.now)
	l.iterations(3)
	if ticks := l.Ticks.Frames.Load() - 2; ticks != 1 || l.conns.At(0).Session.State != session.Ended {
		t.Errorf("%d moves, want 1", ticks)
	}
}

func TestSteadyLoopAllocatesNothing(t *testing.T) {
	c := endless()
	l := newBareLoop(t, c, slog.DiscardHandler)
	player, m := l.join(""), l.conns.At(0).Session

	// A staircase passes through every cell, and so through food.
	keys, frame, score := []byte(down+"d\x00\x00\x00"), make([]byte, 4096), 0
	var errs [4]error
	allocations := testing.AllocsPerRun(1, func() {
		score = m.Snake().Score
		for i := range 400 {
			_, _, errs[0] = l.poller.Wait(time.Microsecond)
			_, errs[1] = player.Write(keys[i%2*4:][:4])
			l.skip(c.Delay)
			errs[2] = l.iterate()
			_, errs[3] = player.Read(frame)
		}
	})
	if err := errors.Join(errs[:]...); allocations != 0 || err != nil || m.Snake().Score == score {
		t.Errorf("%v allocations in 400 ticks, with %v, from a score of %d to %+v", allocations, err, score, m.Snake())
	}
}
func TestSteadyArenaAllocatesNothing(t *testing.T) {
	c := endless()
	c.Bots, c.Dialect.Rows, c.Dialect.Cols = 2, 60, 60
	l := newBareLoop(t, c, slog.DiscardHandler)
	player, buffer := l.join("SNK1"+string(wire.AppendMessage(nil, wire.Join{Mode: wire.Arena}))), make([]byte, 1<<16)
	keys := []byte(up + "a\x00\x00\x00" + down + "d\x00\x00\x00")
	l.iterations(1)
	allocations := testing.AllocsPerRun(1, func() {
		for i := range 100 {
			_, _ = player.Write(keys[i%4*4:][:4])
			l.skip(150 * time.Millisecond)
			_ = l.iterate()
			_, _ = player.Read(buffer)
		}
	})
	if frames := l.Ticks.Frames.Load(); allocations != 0 || frames < 200 {
		t.Errorf("%v allocations in the last 100 of %d frames", allocations, frames)
	}
}

func TestStaleTokenFindsNothing(t *testing.T) {
	l := newBareLoop(t, endless(), slog.DiscardHandler)
	l.join("")
	old := l.conns.At(0).token
	l.drop(l.find(old), "gone")
	freed := l.find(old)
	l.join("")
	if next := l.conns.At(0); freed != nil || l.find(old) != nil || l.find(next.token) != next {
		t.Errorf("tokens %v and %v find %p and %p", old, next.token, l.find(old), l.find(next.token))
	}
}

func TestTicksAreCountedByHowLateTheyAre(t *testing.T) {
	var c TickCounters
	for _, late := range []time.Duration{0, time.Millisecond, time.Millisecond + 1, time.Minute} {
		c.countTick(late)
	}
	var got []int64
	for i := range c.Ticks {
		got = append(got, c.Ticks[i].Load())
	}
	if got := fmt.Sprint(got, c.LateMicros.Load()); got != "[1 0 1 1 0 0 0 0 0 0 1] 60002000" {
		t.Errorf("got %s", got)
	}
}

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
