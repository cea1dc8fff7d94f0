package epollsrv

import (
	"math"
	"time"

	"netsnake/epollsrv/internal/logqueue"
	"netsnake/epollsrv/internal/match"
	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/timers"
	"netsnake/wire"
)

// readLimit is what one socket may hand in before the others, and the timers,
// have their turn.
const readLimit = 1024

// never is later than any deadline.
const never time.Duration = math.MaxInt64

// A loop is one goroutine with its own epoll instance, sockets, matches and
// timers. It shares none of them, so a tick takes no lock.
type loop struct {
	inbox   inbox
	poller  *poller.Poller
	timers  timers.Heap // one for each conn, by slot
	conns   connTable
	matches *match.Config
	encoder *match.Encoder
	input   [readLimit]byte
	counts  *counts
	log     *logqueue.Queue

	started time.Time
	now     time.Duration // since started, as of the latest wake-up
	phase   phase
	closeBy time.Duration // no conn outlives this
}

func newLoop(matches *match.Config, counts *counts, log *logqueue.Queue) (*loop, error) {
	p, err := poller.New()
	if err != nil {
		return nil, err
	}
	return &loop{
		inbox:   inbox{wake: p.Wake},
		poller:  p,
		matches: matches,
		encoder: match.NewEncoder(matches),
		counts:  counts,
		log:     log,
		started: time.Now(),
		closeBy: never,
	}, nil
}

func (l *loop) run() error {
	for l.phase == serving || l.conns.len() > 0 {
		events, woken, err := l.poller.Wait(l.timeout())
		if err != nil {
			return err
		}
		l.now = time.Since(l.started)

		// Sockets go before timers, so that a key that came in time steers this tick.
		for _, e := range events {
			if c := l.conns.find(e.Token); c != nil {
				l.ready(c, e.Ready)
			}
		}
		for slot, when, ok := l.timers.Earliest(); ok && when <= l.now; slot, when, ok = l.timers.Earliest() {
			l.due(l.conns.slots[slot])
		}
		if woken {
			l.readInbox()
		}
	}
	return nil
}

func (l *loop) timeout() time.Duration {
	if _, when, ok := l.timers.Earliest(); ok {
		return max(when-time.Since(l.started), 0)
	}
	return poller.Forever
}

func (l *loop) readInbox() {
	arrivals, phase := l.inbox.take()
	for _, a := range arrivals {
		l.now = time.Since(l.started) // a long queue takes a while
		l.admit(a)
	}
	if l.phase = phase; phase == stopping {
		l.closeBy = min(l.closeBy, l.now+lingerLimit)
		for c := range l.conns.all() {
			c.match.End(wire.Stopping, "the server stopped")
			l.advance(c)
		}
	}
}

// close releases the poller, and any socket that a failed loop left open.
func (l *loop) close() {
	for c := range l.conns.all() {
		l.drop(c, "the server failed")
	}
	arrivals, _ := l.inbox.take()
	for _, a := range arrivals {
		a.sock.Close()
	}
	l.poller.Close()
}
