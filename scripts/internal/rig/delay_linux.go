package rig

import (
	"context"
	"math/rand/v2"
	"time"
)

// jitterPercent is how far each delay may be from its mean, either way.
const jitterPercent = 10

// A delayLine is one direction of a slow link. What goes in comes out in the same order.
type delayLine struct {
	mean  time.Duration
	queue chan delayed
}

type delayed struct {
	data []byte
	due  time.Time
}

func newDelayLine(roundTrip time.Duration) delayLine {
	return delayLine{roundTrip / 2, make(chan delayed, 4096)}
}

// put waits only if the line is full.
func (l delayLine) put(ctx context.Context, data []byte) {
	jitter := l.mean * jitterPercent / 100
	select {
	case l.queue <- delayed{data, time.Now().Add(l.mean - jitter + rand.N(2*jitter+1))}:
	case <-ctx.Done():
	}
}

// take waits until the oldest data is due. It is not ok if ctx ends first.
func (l delayLine) take(ctx context.Context) (data []byte, ok bool) {
	select {
	case d := <-l.queue:
		time.Sleep(time.Until(d.due))
		return d.data, true
	case <-ctx.Done():
		return nil, false
	}
}
