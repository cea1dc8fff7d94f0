package loop

import (
	"time"

	"netsnake/epollsrv/internal/shard"
)

// leastSlice is the time that a batch gets in an iteration, however much other work is waiting.
const leastSlice = 500 * time.Microsecond

// serveBacklog serves as much of it as there is time for. The other loops help with a world's ticks.
func (l *Loop) serveBacklog() {
	if l.backlog.Len() == 0 {
		return
	}
	batch := shard.NewBatch(&l.backlog)
	l.offer(batch, l.backlog.Len()/largeRoom)
	l.workOn(batch)
	sent, unfinished := l.backlog.take(l.Shard.Finish(batch))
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

// offer shows a batch to at most so many other loops.
func (l *Loop) offer(batch *shard.Batch, helpers int) {
	for _, other := range l.group.Loops {
		if other == l || helpers == 0 {
			continue
		}
		helpers--
		if other.offered.Swap(batch) == nil {
			other.inbox.nudge()
		}
	}
}

// help works on another loop's batch, if one is on offer.
func (l *Loop) help() {
	if batch := l.offered.Load(); batch != nil && !l.workOn(batch) {
		l.offered.CompareAndSwap(batch, nil) // a newer one stays
	}
}

// workOn stops when the loop's next timer is due, or its sockets have waited for a beat. It reports whether any of the batch is left.
func (l *Loop) workOn(batch *shard.Batch) (more bool) {
	began := time.Since(l.group.started) // not readClock: helpers read l.now
	_, until := l.nextTimer()
	until = min(until, began+beat(l.conns.Len()))
	if until < began+leastSlice || l.poller.Crowded() {
		until = began + leastSlice
	}
	for l.Shard.Help(batch) {
		if time.Since(l.group.started) >= until {
			return true
		}
	}
	return false
}
