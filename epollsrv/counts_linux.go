package epollsrv

import (
	"sync/atomic"
	"time"
)

var latenessBounds = [...]time.Duration{
	250 * time.Microsecond, 500 * time.Microsecond, time.Millisecond, 2 * time.Millisecond, 5 * time.Millisecond,
	10 * time.Millisecond, 25 * time.Millisecond, 50 * time.Millisecond, 100 * time.Millisecond, time.Second,
}

// counts are what all the goroutines of a server keep together. No tick touches them.
type counts struct {
	players, connections                    atomic.Int64
	refusedFull, refusedAddress             atomic.Int64
	throttled, badMessages, stalled, panics atomic.Int64
	acceptErrors, lostScores                atomic.Int64
}

func (c *counts) stats() Stats {
	return Stats{
		Players: int(c.players.Load()), Connections: int(c.connections.Load()),
		RefusedFull: c.refusedFull.Load(), RefusedAddress: c.refusedAddress.Load(),
		Throttled: c.throttled.Load(), BadMessages: c.badMessages.Load(), Stalled: c.stalled.Load(), Panics: c.panics.Load(),
		AcceptErrors: c.acceptErrors.Load(), LostScores: c.lostScores.Load(),
		TicksWithin: map[time.Duration]int64{},
	}
}

// tickCounts are one loop's own, so that loops do not fight over a cache line.
type tickCounts struct {
	frames, skipped atomic.Int64
	lateMicros      atomic.Int64
	ticks           [len(latenessBounds) + 1]atomic.Int64 // by the first bound that each is within
}

func (c *tickCounts) tick(late time.Duration) {
	i := 0
	for i < len(latenessBounds) && late > latenessBounds[i] {
		i++
	}
	c.ticks[i].Add(1)
	c.lateMicros.Add(late.Microseconds())
}

func (c *tickCounts) addTo(s *Stats) {
	s.Frames += c.frames.Load()
	s.SkippedFrames += c.skipped.Load()
	s.LateSeconds += float64(c.lateMicros.Load()) / 1e6
	var within int64
	for i, bound := range latenessBounds {
		within += c.ticks[i].Load()
		s.TicksWithin[bound] += within
	}
	s.Ticks += within + c.ticks[len(latenessBounds)].Load()
}
