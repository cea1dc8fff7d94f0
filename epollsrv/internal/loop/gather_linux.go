package loop

import "time"

// gatherFrom is how many events within a millisecond make a loop busy. With fewer, an
// early end to its wait would only add a wake-up.
const gatherFrom = 2

// A gatherer has a busy loop sleep through the rest of each millisecond, and then take what
// has come in one batch. Ticks that are due do the same, but live solo games have none until
// their packets come, and a wake-up costs about as much as the packet that causes it.
type gatherer struct {
	millisecond time.Duration
	events      int // those within it
}

// count takes in the result of a wait. A loop that may have a backlog must not sleep.
func (g *gatherer) count(events int, now time.Duration, backlog bool) {
	if now != g.millisecond {
		*g = gatherer{millisecond: now}
	}
	g.events += events
	if backlog {
		g.events = 0
	}
}

// until returns the deadline for the next wait, or never. It is under a millisecond
// away, so the poller sleeps through it.
func (g *gatherer) until() time.Duration {
	if g.events < gatherFrom {
		return never
	}
	return g.millisecond + time.Millisecond
}
