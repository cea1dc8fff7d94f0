package loop

import (
	"sync/atomic"
	"time"
)

// LatenessBounds are the buckets of the histogram of how late ticks are.
var LatenessBounds = [...]time.Duration{
	250 * time.Microsecond, 500 * time.Microsecond, time.Millisecond, 2 * time.Millisecond, 5 * time.Millisecond,
	10 * time.Millisecond, 25 * time.Millisecond, 50 * time.Millisecond, 100 * time.Millisecond, time.Second,
}

// Counters are what all the goroutines of a server count together. No tick touches
// them. epollsrv.Stats explains each.
type Counters struct {
	Players, Connections                                  atomic.Int64
	Throttled, BadMessages, Stalled, Panics, AcceptErrors atomic.Int64
}

// TickCounters are one loop's own, so that loops do not fight over a cache line.
type TickCounters struct {
	Frames, Skipped atomic.Int64
	LateMicros      atomic.Int64
	Ticks           [len(LatenessBounds) + 1]atomic.Int64 // by the first bound that each is within
}

func (c *TickCounters) countTick(late time.Duration) {
	i := 0
	for i < len(LatenessBounds) && late > LatenessBounds[i] {
		i++
	}
	c.Ticks[i].Add(1)
	c.LateMicros.Add(late.Microseconds())
}
