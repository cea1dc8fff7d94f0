package epollsrv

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

	"netsnake/epollsrv/internal/logqueue"
	"netsnake/epollsrv/internal/places"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

// A trap is a log that springs when a loop uses it from within a given function.
type trap struct {
	slog.Handler
	within string
	spring func()
}

func (t trap) Enabled(context.Context, slog.Level) bool {
	if strings.Contains(string(debug.Stack()), t.within) {
		t.spring()
	}
	return true
}

// A bareLoop is one that a test turns by hand.
type bareLoop struct {
	*loop
	t *testing.T
}

func newBareLoop(t *testing.T, c Config, log slog.Handler) bareLoop {
	t.Helper()
	s := &shared{matches: c.matches(), places: places.New(places.Limits{}), log: logqueue.New(log), started: time.Now()}
	t.Cleanup(s.log.Close)
	l, err := newLoop(s)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.close)
	s.loops = []*loop{l}
	return bareLoop{l, t}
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
	return arrival{peer: netip.MustParseAddrPort("192.0.2.1:1"), mode: wire.Wrap, sock: socket.Conn(ends[0]), ticket: places.Place}, socket.Conn(ends[1])
}

// lose makes time pass, as in a stall.
func (l bareLoop) lose(d time.Duration) { l.started = l.started.Add(-d) }

func (l bareLoop) turns(n int) {
	l.t.Helper()
	for range n {
		l.poller.Wake() // so that it does not wait for a deadline
		if err := l.turn(); err != nil {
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
	if err := unix.SetsockoptInt(int(l.conns.slots[0].sock), unix.SOL_SOCKET, unix.SO_SNDBUF, 1); err != nil {
		t.Fatal(err)
	}
	l.lose(wire.MaxDelay)
	reads := 0
	for size := 4 + c.Dialect.FrameLength(); n < 2*size && reads < 1000; reads++ {
		l.turns(1)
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
	l.lose(wire.MaxDelay + time.Second)
	for _, want := range []int{2, 34, 51} {
		l.turns(1)
		if l.conns.len() != want {
			t.Fatalf("%d are in, want %d", l.conns.len(), want)
		}
	}
}

func TestKeysOfACrowdAllSteerTheNextTick(t *testing.T) {
	l := newBareLoop(t, endless(), slog.DiscardHandler)
	for range 300 { // more than one wait reports
		l.join(up)
	}
	// The last to join are the first to tick, and their keys the last to be reported.
	for c := range l.conns.all() {
		l.timers.Set(c.token.Slot, time.Duration(300-c.token.Slot)*time.Millisecond)
	}
	l.lose(wire.MaxDelay)
	l.turns(2)
	for c := range l.conns.all() {
		if s := c.match.Snake(); s.Head.Row != 1 {
			t.Fatalf("snake %d is %+v, want it one step up", c.token.Slot, s)
		}
	}
}

func TestStallWithinABatchGivesNoSecondMove(t *testing.T) {
	var l bareLoop
	l = newBareLoop(t, endless(), trap{slog.DiscardHandler, "(*loop).due", func() { l.lose(time.Minute) }})
	l.join("SNK1") // which is sent away, and logged, when the other is first due
	l.join("")
	l.turns(1)
	l.timers.Set(0, 0)
	l.lose(wire.MaxDelay + l.now)
	l.turns(3)
	if ticks := l.ticks.frames.Load() - 2; ticks != 1 || !l.conns.slots[0].match.Over() {
		t.Errorf("%d moves, want 1", ticks)
	}
}

func TestPanicEndsOneMatch(t *testing.T) {
	c := quick()
	c.Loops = 1
	r := listenWith(t, c, func(h slog.Handler) slog.Handler { return trap{h, "(*Match).Input", func() { panic("sprung") }} })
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
	if s := r.Stats(); s.Frames != 3*quickFrames || s.Ticks != 3*quickFrames || s.SkippedFrames != 0 || s.LateSeconds <= 0 {
		t.Errorf("after 3 games of %d frames: %+v", quickFrames, s)
	}
}

func TestLatenessIsCumulative(t *testing.T) {
	var c tickCounts
	for _, late := range []time.Duration{0, time.Millisecond, time.Millisecond + 1, time.Minute} {
		c.tick(late)
	}
	s := new(counts).stats()
	c.addTo(&s)
	within := s.TicksWithin
	if got := fmt.Sprint(within[250*time.Microsecond], within[time.Millisecond], within[time.Second], s.Ticks, s.LateSeconds); got != "1 2 3 4 60.002" {
		t.Errorf("got %s, from %+v", got, s)
	}
}

func TestSteadyLoopAllocatesNothing(t *testing.T) {
	c := endless()
	c.MinDelay = c.Delay
	l := newBareLoop(t, c, slog.DiscardHandler)
	player, m := l.join(""), &l.conns.slots[0].match

	// A staircase passes through every cell, and so through food.
	keys, frame, score := []byte(down+"d\x00\x00\x00"), make([]byte, 4096), 0
	var errs [4]error
	allocations := testing.AllocsPerRun(1, func() {
		score = m.Snake().Score
		for i := range 400 {
			_, _, errs[0] = l.poller.Wait(time.Microsecond)
			_, errs[1] = player.Write(keys[i%2*4:][:4])
			l.lose(c.Delay)
			errs[2] = l.turn()
			_, errs[3] = player.Read(frame)
		}
	})
	if err := errors.Join(errs[:]...); allocations != 0 || err != nil || m.Snake().Score == score {
		t.Errorf("%v allocations in 400 ticks, with %v, from a score of %d to %+v", allocations, err, score, m.Snake())
	}
}
