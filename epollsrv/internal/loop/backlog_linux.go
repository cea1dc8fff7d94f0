package loop

import (
	"slices"
	"time"

	"netsnake/epollsrv/internal/session"
)

// largeRoom is the most connections that a tick is sent to at once. That is about half a millisecond of sending.
const largeRoom = 64

// turnPeriod is how long it takes for everybody in a large room to have been served first.
const turnPeriod = time.Minute

// A backlog is the connections of large rooms that have yet to be sent their tick. A world's take tens
// of milliseconds in all, which the other rooms of its loop must not wait for. It is a shard.Queue.
//
// It knows a connection only by its index. If a newcomer has that by then, serving it does no harm.
type backlog struct {
	loop       *Loop
	deliveries []delivery // the oldest first
	queued     []bool     // by index, since two loops must never serve one connection at once
}

// A delivery is what has become of one connection in the backlog.
type delivery struct {
	index int32
	sent  bool // its tick
	done  bool // and it needs nothing more
	err   error
}

func (b *backlog) Len() int { return len(b.deliveries) }

func (b *backlog) Session(place int) *session.Session {
	if c := b.loop.conns.Find(b.deliveries[place].index); c != nil && c.unsent == nil {
		return c.Session
	}
	return nil
}

func (b *backlog) Send(place int, out []byte) {
	d := &b.deliveries[place]
	c := b.loop.conns.At(d.index)
	d.sent, d.err = true, b.loop.write(c, out)
	d.done = d.err == nil && c.unsent == nil && !c.Session.HasGames() && b.loop.phase == serving
}

// last returns the session that has the longest to wait, or nil.
func (b *backlog) last() *session.Session {
	if b.Len() == 0 {
		return nil
	}
	return b.Session(b.Len() - 1)
}

func (b *backlog) add(index int32) {
	if missing := int(index) + 1 - len(b.queued); missing > 0 {
		b.queued = append(b.queued, make([]bool, missing)...)
	}
	if !b.queued[index] {
		b.queued[index] = true
		b.deliveries = append(b.deliveries, delivery{index: index})
	}
}

// take removes the oldest deliveries. It returns how many of them were sent, and those that are not done.
func (b *backlog) take(count int) (sent int, unfinished []delivery) {
	for _, d := range b.deliveries[:count] {
		b.queued[d.index] = false
		if d.sent {
			sent++
		}
		if !d.done {
			unfinished = append(unfinished, d)
		}
	}
	b.deliveries = slices.Delete(b.deliveries, 0, count)
	return sent, unfinished
}

// ServeSoon has the loop send what some sessions have pending, between its other work.
func (l *Loop) ServeSoon(sessions ...*session.Session) {
	for place := range sessions {
		l.backlog.add(sessions[inTurn(place, len(sessions), l.now)].Conn)
	}
}

// serveBacklog serves as much of it as there is time for. The other loops help with a world's ticks.
func (l *Loop) serveBacklog() {
	if l.backlog.Len() == 0 {
		return
	}
	job := l.Shard.Serve(&l.backlog)
	l.workOn(job)
	sent, unfinished := l.backlog.take(l.Shard.Finish(job))
	l.Ticks.Frames.Add(int64(sent))
	for _, d := range unfinished {
		switch c := l.conns.Find(d.index); {
		case c == nil:
		case d.err != nil:
			l.drop(c, d.err.Error())
		default:
			l.advance(c)
		}
	}
}

// inTurn returns which of n has a place in the queue. That spreads both ways from a point which goes slowly round
// them all. So nobody is always last, and nobody's wait leaps, which a client would take for a lost packet.
func inTurn(place, n int, now time.Duration) int {
	first := int(now % turnPeriod * time.Duration(n) / turnPeriod)
	if place%2 == 0 {
		return (first + place/2) % n
	}
	return (first + n - 1 - place/2) % n
}
