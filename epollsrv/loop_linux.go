package epollsrv

import (
	"math"
	"runtime"
	"time"

	"netsnake/epollsrv/internal/match"
	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/timers"
)

// One turn of a loop does at most this much of each kind of work, so that no
// kind can keep the others waiting. The poller bounds the events.
const (
	readLimit    = 1024 // bytes from one socket
	timerBatch   = 256
	arrivalBatch = 32
)

// A loop whose timers are later than this admits one client a turn. In a rush it
// is then the newcomers who wait, and not the games in progress.
const behindLimit = 2 * time.Millisecond

// yieldEvery is under the 10 ms for which Go lets a goroutine run, waits in
// syscalls included. Beyond that the runtime takes the processor away, and then
// checks on it 50 times a millisecond: a tenth of a busy server's time.
const yieldEvery = 8 * time.Millisecond

// never is later than any deadline.
const never time.Duration = math.MaxInt64

// A loop is one goroutine with its own epoll instance, sockets, matches, rooms
// and timers. It shares none of them, so a tick takes no lock.
type loop struct {
	*shared
	inbox    inbox
	poller   *poller.Poller
	timers   timers.Heap // one for each conn, by slot
	conns    connTable
	lobby    *room.Lobby
	encoder  *match.Encoder
	ticks    tickCounts
	input    [readLimit]byte
	arrivals [arrivalBatch]arrival

	// now is the time since started, in whole milliseconds. Every deadline is
	// then on a millisecond, and one wake-up serves all that share it.
	now     time.Duration
	yielded time.Duration
	phase   phase
	closeBy time.Duration // no conn outlives this
}

func newLoop(s *shared) (*loop, error) {
	p, err := poller.New()
	if err != nil {
		return nil, err
	}
	return &loop{
		shared:  s,
		inbox:   inbox{wake: p.Wake},
		poller:  p,
		encoder: match.NewEncoder(s.matches),
		lobby:   room.NewLobby(s.matches.Rooms()),
		closeBy: never,
	}, nil
}

func (l *loop) run() (err error) {
	for err == nil && (l.phase == serving || l.conns.len() > 0 || !l.inbox.shutIfEmpty()) {
		err = l.turn()
	}
	return err
}

func (l *loop) turn() error {
	events, woken, err := l.poller.Wait(l.timeout())
	if err != nil {
		return err
	}
	l.readClock()

	// Sockets go before timers, so that a key that came in time steers this tick.
	for _, e := range events {
		if c := l.conns.find(e.Token); c != nil {
			l.ready(c, e.Ready)
		}
	}
	admissions := arrivalBatch
	for range timerBatch {
		// With an old reading, a stall within the batch would give the rest two moves in a row.
		exact := l.readClock()
		slot, when, ok := l.timers.Earliest()
		if !ok || when > l.now {
			break
		}
		if l.now-when > behindLimit {
			admissions = 1
		}
		l.due(l.conns.slots[slot], exact)
	}
	if woken {
		l.readInbox(admissions)
	}
	if l.now-l.yielded >= yieldEvery {
		l.yielded = l.now
		runtime.Gosched()
	}
	return nil
}

func (l *loop) readClock() (exact time.Duration) {
	exact = time.Since(l.started)
	l.now = exact.Truncate(time.Millisecond)
	return exact
}

func (l *loop) timeout() time.Duration {
	if _, when, ok := l.timers.Earliest(); ok {
		return max(when-time.Since(l.started), 0)
	}
	return poller.Forever
}

func (l *loop) readInbox(admissions int) {
	for _, errand := range l.inbox.takeErrands() {
		errand()
	}
	arrivals, phase := l.inbox.take(l.arrivals[:admissions])
	for _, a := range arrivals {
		l.readClock() // a batch takes a while
		if a.moved != nil {
			l.adopt(a.moved)
		} else {
			l.admit(a)
		}
	}
	clear(arrivals)
	if phase == stopping {
		l.closeBy = min(l.closeBy, l.now+lingerLimit)
	}
	if phase == stopping || phase == draining && l.phase != draining {
		for c := range l.conns.all() {
			if phase == stopping || c.match.Idle() {
				c.endForShutdown()
				l.advance(c)
			}
		}
	}
	l.phase = phase
}

// close releases the poller, and any socket that a failed loop left open.
func (l *loop) close() {
	for c := range l.conns.all() {
		l.drop(c, "the server failed")
	}
	for _, a := range l.inbox.shut() {
		a.sock.Close()
	}
	l.poller.Close()
}
