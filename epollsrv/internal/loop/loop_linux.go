package loop

import (
	"math"
	"runtime"
	"sync/atomic"
	"time"

	"netsnake/epollsrv/internal/policy"
	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/shard"
	"netsnake/epollsrv/internal/slab"
	"netsnake/epollsrv/internal/timers"
)

// One iteration of a loop does at most this much of each kind of work, so that no
// kind can keep the others waiting. The poller bounds the events.
const (
	readLimit    = policy.ReadLimit // bytes from one socket
	timerBatch   = 256              // connections served by timers
	arrivalBatch = 32
)

// A loop whose timers are later than this admits one client an iteration. In a rush it
// is then the newcomers who wait, and not the games in progress.
const behindLimit = 2 * time.Millisecond

// yieldEvery is under the 10 ms for which Go lets a goroutine run, waits in
// syscalls included. Beyond that the runtime takes the processor away, and then
// checks on it 50 times a millisecond: a tenth of a busy server's time.
const yieldEvery = 8 * time.Millisecond

// never is later than any deadline.
const never time.Duration = math.MaxInt64

// A Loop is one goroutine with its own epoll instance, connections and shard. It lends
// those only for a shard.Job of a world's tick, and waits meanwhile, so no tick takes a lock.
// Other goroutines reach it through Ask and Later.
type Loop struct {
	Shard *shard.Shard
	Ticks TickCounters

	group  *Group
	inbox  inbox
	poller *poller.Poller

	conns      slab.Slab[Conn]
	generation int32       // that of the newest connection's token
	timers     timers.Heap // by connection; a healthy one has none, since its room has the tick's

	readBuffer [readLimit]byte
	arrivals   [arrivalBatch]arrival

	// now is the time since the server started, in whole milliseconds. Every deadline
	// is then on a millisecond, and one wake-up serves all that share it.
	now       time.Duration
	yieldedAt time.Duration
	phase     phase
	closeBy   time.Duration // no connection outlives this

	gather  gatherer
	backlog backlog
	offered atomic.Pointer[shard.Job] // the latest of another loop's, until none of it is left
	pause   pauseRequest
}

func newLoop(g *Group) (*Loop, error) {
	p, err := poller.New()
	if err != nil {
		return nil, err
	}
	l := &Loop{group: g, inbox: inbox{wake: p.Wake}, poller: p, Shard: shard.New(g.config.Games, len(g.Loops)), closeBy: never}
	l.backlog.loop, l.Shard.Offer = l, l.offer
	return l, nil
}

func (l *Loop) run() (err error) {
	l.serveInherited()
	for err == nil && (l.phase == serving || l.conns.Len() > 0 || !l.inbox.closeIfEmpty()) {
		err = l.iterate()
	}
	return err
}

// iterate waits for something to do, and does it.
func (l *Loop) iterate() error {
	events, woken, err := l.wait()
	if err != nil {
		return err
	}
	l.readClock()
	l.gather.count(len(events), l.now, woken || l.poller.Crowded())

	// Sockets go before timers, so that a key that came in time steers this tick.
	for _, e := range events {
		if c := l.find(e.Token); c != nil && c.sock != noSocket {
			l.handleEvent(c, e.Ready)
		}
	}
	behind := l.runTimers()
	if l.backlog.isEmpty() {
		l.help()
	} else {
		l.serveBacklog()
	}
	if woken {
		l.readInbox(behind)
	}
	l.pause.honour() // even if it was not woken, since epoll may report thousands of sockets first
	l.readClock()
	if l.now-l.yieldedAt >= yieldEvery {
		l.yieldedAt = l.now
		runtime.Gosched()
	}
	return nil
}

func (l *Loop) readClock() (exact time.Duration) {
	exact = time.Since(l.group.started)
	l.now = exact.Truncate(time.Millisecond)
	return exact
}

// nextTimer returns the earliest deadline, and its connection if it is not the shard's.
func (l *Loop) nextTimer() (c *Conn, when time.Duration) {
	when = never
	if deadline, ok := l.Shard.Deadline(); ok {
		when = deadline
	}
	if index, deadline, ok := l.timers.Earliest(); ok && deadline <= when {
		return l.conns.At(index), deadline
	}
	return nil, when
}

func (l *Loop) wait() (events []poller.Event, woken bool, err error) {
	_, when := l.nextTimer()
	switch elapsed := time.Since(l.group.started); {
	case !l.backlog.isEmpty() || l.offered.Load() != nil:
		return l.poller.Wait(0)
	case l.gather.busy():
		poller.Sleep(min(when, l.gather.millisecond+beat(l.conns.Len())) - elapsed)
		return l.poller.Wait(0)
	case when == never:
		return l.poller.Wait(poller.Forever)
	default:
		return l.poller.Wait(max(when-elapsed, 0))
	}
}

// runTimers runs one batch of the timers that are due, and reports whether any was late.
func (l *Loop) runTimers() (behind bool) {
	for served := 0; served < timerBatch; {
		// With an old reading, a stall within the batch would give the rest two moves in a row.
		exact := l.readClock()
		c, when := l.nextTimer()
		if when > l.now {
			break
		}
		behind = behind || l.now-when > behindLimit
		if c != nil {
			l.handleTimeout(c)
			served++
		} else {
			served += max(l.tick(exact), 1)
		}
	}
	return behind
}

// tick runs the shard's earliest timer, and returns how many connections that concerned.
func (l *Loop) tick(exact time.Duration) int {
	if l.Shard.AwaitSend(&l.backlog, l.now) {
		return 1
	}
	if l.poller.Crowded() && !l.readUpcoming() {
		return 1
	}
	report := l.Shard.Tick(l.now)
	if report.Ticked {
		l.Ticks.countTick(exact - report.Due)
	}
	if report.Skipped > 0 {
		l.Ticks.Skipped.Add(int64(report.Skipped))
	}
	if len(report.Sessions) > largeRoom {
		l.ServeSoon(report.Sessions...)
		return largeRoom
	}
	for _, s := range report.Sessions {
		l.advance(l.conns.At(s.Conn))
	}
	return len(report.Sessions)
}

// readUpcoming reads the sockets that the shard's earliest timer is for, since a key that
// came in time may not have been reported yet. It reports whether that timer is still the earliest.
func (l *Loop) readUpcoming() bool {
	sessions := l.Shard.Upcoming()
	if len(sessions) == 0 || len(sessions) > largeRoom { // reading a whole world's would make the tick late
		return true
	}
	first := sessions[0]
	for _, s := range sessions {
		if c := l.conns.At(s.Conn); !c.throttled && c.sock != noSocket {
			l.handleEvent(c, poller.Read)
		}
	}
	sessions = l.Shard.Upcoming()
	return len(sessions) > 0 && sessions[0] == first
}

func (l *Loop) readInbox(behind bool) {
	for _, task := range l.inbox.takeTasks() {
		task()
	}
	batch := l.arrivals[:]
	if behind {
		batch = batch[:1]
	}
	arrivals, phase := l.inbox.takeArrivals(batch)
	for _, a := range arrivals {
		l.readClock() // a batch takes a while
		if a.moved != nil {
			l.adopt(a.moved)
		} else {
			l.admit(a)
		}
	}
	clear(arrivals)
	l.enterPhase(phase)
}

// enterPhase ends the sessions that a shutdown does not wait for.
func (l *Loop) enterPhase(p phase) {
	was := l.phase
	l.phase = p
	if p == stopping {
		l.closeBy = min(l.closeBy, l.now+l.group.config.Timeouts.Linger)
	}
	if p == stopping || p == draining && was != draining {
		for c := range l.conns.All() {
			if p == stopping || c.Session.Idle() || c.sock == noSocket {
				l.Shard.End(c.Session, policy.Stopped)
				l.advance(c)
			}
		}
	}
}

// close releases the poller, and any socket that a failed loop left open.
func (l *Loop) close() {
	l.phase = stopping
	for c := range l.conns.All() {
		l.drop(c, "the server failed")
	}
	for _, a := range l.inbox.close() {
		a.sock.Close()
	}
	l.poller.Close()
}
