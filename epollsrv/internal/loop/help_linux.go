package loop

import (
	"time"

	"netsnake/epollsrv/internal/shard"
)

// A job gets a slice of each iteration. However much other work is waiting, that is at least leastSlice, and
// sockets wait for at most mostSlice. Each break sends the helpers to sleep, and they are slow to get a processor back.
const leastSlice, mostSlice = 500 * time.Microsecond, yieldEvery

// offer shows a job to as many other loops as it has work for.
func (l *Loop) offer(job *shard.Job) {
	helpers := job.Helpers()
	for _, other := range l.group.Loops {
		if other == l || helpers == 0 {
			continue
		}
		helpers--
		if other.offered.Swap(job) == nil {
			other.inbox.nudge()
		}
	}
}

// help works on another loop's job, if one is on offer.
func (l *Loop) help() {
	if job := l.offered.Load(); job != nil && !l.workOn(job) {
		l.offered.CompareAndSwap(job, nil) // a newer one stays
	}
}

// workOn stops when the loop's next timer is due, or its slice is over. It reports whether any of the job is left.
func (l *Loop) workOn(job *shard.Job) (more bool) {
	began := time.Since(l.group.started) // not readClock: helpers read l.now
	_, until := l.nextTimer()
	until = min(until, began+mostSlice)
	if until < began+leastSlice || l.poller.Crowded() {
		until = began + leastSlice
	}
	for l.Shard.Help(job) {
		if time.Since(l.group.started) >= until {
			return true
		}
	}
	return false
}
