package server_test

import (
	"context"
	"log/slog"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv"
	"netsnake/wire"
)

// withOneLoop serves games that cannot end on its first listener, and solo games on its second.
// It never gives up on a client, so a fault lasts until the test ends.
func withOneLoop(t *testing.T, c epollsrv.Config, wrap func(slog.Handler) slog.Handler) *rig {
	timeouts := shortTimeouts
	c.Loops, c.Bots, c.Listeners = 1, 0, []epollsrv.Listener{{Addr: "127.0.0.1:0", Mode: wire.Wrap}, {Addr: "127.0.0.1:0"}}
	timeouts.Stall = time.Hour
	return listenWith(t, c, timeouts, wrap).serve()
}

// playBeside has a bystander get every frame of a whole game. Those fit in its receive buffer, so however slow
// the machine is, only the server can make it miss one. A loop that waited for the fault would never send them.
func (r *rig) playBeside() {
	r.t.Helper()
	dial(r.t, net.Dialer{}, r.Addrs()[1].String()).playQuick()
}

// flood sends keys that steer nowhere, as fast as the server takes them, until the test ends.
func (p *player) flood() {
	go func() {
		keys := []byte(strings.Repeat("xxxx", 4096))
		for err := error(nil); err == nil; {
			_, err = p.Write(keys)
		}
	}()
}

func TestClientThatDoesNotReadStallsNoOtherGame(t *testing.T) {
	t.Parallel()
	r := withOneLoop(t, quick(), plainLog)
	r.liftDeadLinkLimit(r.joinNarrow())
	r.await("its socket to be full", func() bool { return r.Stats().SkippedFrames > 0 })
	r.playBeside()
	skipped := r.Stats().SkippedFrames
	r.await("it to be full still", func() bool { return r.Stats().SkippedFrames > skipped })
}

func TestFloodOfKeysStallsNoOtherGame(t *testing.T) {
	t.Parallel()
	r := withOneLoop(t, quick(), plainLog)
	r.join().flood()
	r.await("it to be throttled", func() bool { return r.Stats().Throttled == 1 })
	r.playBeside()
	r.await("it alone to be playing", func() bool { return r.Stats().Players == 1 })
}

// A stuckLog takes no record until it is freed.
type stuckLog struct {
	slog.Handler
	free <-chan struct{}
}

func (l stuckLog) Handle(context.Context, slog.Record) error {
	<-l.free
	return nil
}

func TestStuckLogStallsNoGame(t *testing.T) {
	t.Parallel()
	r := withOneLoop(t, quick(), func(h slog.Handler) slog.Handler { return stuckLog{h, t.Context().Done()} })
	r.await("its queue to be full", func() bool {
		p := r.join()
		defer p.Close()
		p.send(strings.Repeat(left, 900)) // a record for each
		_ = p.CloseWrite()
		p.rest()
		return r.Stats().DroppedLogs > 0
	})
	r.playBeside()
}

func TestSpectatorsWhoStallOrFloodHoldUpNoRoom(t *testing.T) {
	t.Parallel()
	c := quick()
	c.Dialect.Rows, c.Dialect.Cols, c.Delay = 8, 20, 50*time.Millisecond // this duel has fewer bytes than a quick game
	r := withOneLoop(t, c, plainLog)
	join, watch := wire.Join{Mode: wire.Duel, Room: "den"}, wire.Watch{Room: "den"}
	next[wire.Joined](r.join().greet(join))
	next[wire.Joined](r.joinNarrow().greet(watch))
	r.join().greet(watch).flood()
	r.await("one to be throttled", func() bool { return r.Stats().Throttled == 1 })

	rival := r.join().greet(join)
	next[wire.Joined](rival)
	r.await("one's socket to be full", func() bool { return r.Stats().SkippedFrames > 0 })
	standsStill := func(a, b wire.Frame) bool { return a.HeadX == b.HeadX && a.HeadY == b.HeadY } // as in the countdown
	if got, want := path(slices.CompactFunc(rival.rest(), standsStill)), strings.Repeat("<", 15); got != want {
		t.Errorf("the snake went %s, want %s", got, want)
	}
}
