package loop

import (
	"slices"
	"time"

	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/shard"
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
	unfinished []int32    // the indexes of those that have left the queue, and need more than a world's tick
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
	d.done = c.unsent == nil && !c.Session.HasGames() && b.loop.phase == serving
}

func (b *backlog) isEmpty() bool { return len(b.deliveries)+len(b.unfinished) == 0 }

// keepsWaiting reports whether c is queued with only a world's tick. That is left to its turn, which another loop may take.
func (b *backlog) keepsWaiting(c *Conn) bool {
	index := int(c.token.Index)
	return index < len(b.queued) && b.queued[index] && shard.HasOnlyWorldNews(c.Session)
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

// take removes the oldest deliveries from the queue, and returns how many were sent and those that failed.
func (b *backlog) take(count int) (sent int, failed []delivery) {
	for _, d := range b.deliveries[:count] {
		b.queued[d.index] = false
		if d.sent {
			sent++
		}
		if d.err != nil {
			failed = append(failed, d)
		} else if !d.done {
			b.unfinished = append(b.unfinished, d.index)
		}
	}
	b.deliveries = slices.Delete(b.deliveries, 0, count)
	return sent, failed
}

// ServeSoon has the loop send what some sessions have pending, between its other work.
func (l *Loop) ServeSoon(sessions ...*session.Session) {
	for place := range sessions {
		l.backlog.add(sessions[inTurn(place, len(sessions), l.now)].Conn)
	}
}

// serveBacklog serves as much of it as there is time for. The other loops help with a world's ticks.
func (l *Loop) serveBacklog() {
	b := &l.backlog
	if len(b.unfinished) == 0 {
		job := l.Shard.Serve(b)
		l.workOn(job)
		sent, failed := b.take(l.Shard.Finish(job))
		l.Ticks.Frames.Add(int64(sent))
		for _, d := range failed { // at once, before a newcomer can have the index
			l.drop(l.conns.At(d.index), d.err.Error())
		}
	}
	for began := time.Now(); len(b.unfinished) > 0 && time.Since(began) < leastSlice; b.unfinished = b.unfinished[1:] {
		if c := l.conns.Find(b.unfinished[0]); c != nil {
			l.advance(c)
		}
	}
}

// inTurn returns which of n has a place in the queue. That spreads both ways from a point which goes slowly round
// them all. So nobody is always last, and nobody goes from last to first or back, which a client would take for a lost packet.
func inTurn(place, n int, now time.Duration) int {
	first := int(now % turnPeriod * time.Duration(n) / turnPeriod)
	if place%2 == 0 {
		return (first + place/2) % n
	}
	return (first + n - 1 - place/2) % n
}
