package epollsrv

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"runtime/debug"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/epollsrv/internal/logqueue"
	"netsnake/epollsrv/internal/places"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

// A trap panics when it is called from within a match, as it is for each key.
type trap struct{ slog.Handler }

func (trap) Enabled(context.Context, slog.Level) bool {
	if bytes.Contains(debug.Stack(), []byte("(*Match).Input")) {
		panic("sprung")
	}
	return true
}

func TestPanicEndsOneMatch(t *testing.T) {
	c := quick()
	c.Loops = 1
	r := listenWith(t, c, func(h slog.Handler) slog.Handler { return trap{h} })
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
	if s := r.Stats(); s.Frames != 3*quickFrames || s.Ticks != 3*quickFrames || s.SkippedFrames != 0 || s.Lateness <= 0 {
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
	if got := fmt.Sprint(within[250*time.Microsecond], within[time.Millisecond], within[time.Second], s.Ticks, s.Lateness); got != "1 2 3 4 1m0.002000001s" {
		t.Errorf("got %s, from %+v", got, s)
	}
}

func TestSteadyLoopAllocatesNothing(t *testing.T) {
	c := quick()
	s := &shared{matches: c.matches(), places: places.New(places.Limits{}), log: logqueue.New(slog.DiscardHandler)}
	defer s.log.Close()
	l, err := newLoop(s)
	if err != nil {
		t.Fatal(err)
	}
	defer l.close()
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	player := socket.Conn(ends[1])
	defer player.Close()
	l.admit(arrival{peer: netip.MustParseAddrPort("192.0.2.1:1"), mode: wire.Wrap, sock: socket.Conn(ends[0]), ticket: places.Place})

	// A staircase passes through every cell, and so through food.
	keys, frame, score := []byte(down+"d\x00\x00\x00"), make([]byte, 4096), 0
	allocations := testing.AllocsPerRun(1, func() {
		score = l.conns.slots[0].match.Snake().Score
		for i := range 400 {
			_, err = player.Write(keys[i%2*4:][:4])
			for n := 0; n == 0 && err == nil; {
				if err = l.turn(); err == nil {
					n, err = player.Read(frame)
				}
			}
		}
	})
	if snake := l.conns.slots[0].match.Snake(); allocations != 0 || err != nil || snake.Score == score {
		t.Errorf("%v allocations in 400 ticks, with %v, from a score of %d to %+v", allocations, err, score, snake)
	}
}
