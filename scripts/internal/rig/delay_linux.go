package rig

import (
	"bytes"
	"math/rand/v2"
	"time"
)

// jitterPercent is how far each delay may be from its mean, either way.
const jitterPercent = 10

// A DelayLine is one direction of a slow link. What goes in comes out in the same order.
type DelayLine struct {
	mean   time.Duration
	random *rand.Rand
	queue  chan delayed
}

type delayed struct {
	data []byte
	due  time.Time
}

// NewDelayLine calls deliver with each write after half a round trip, and with nil after Close.
func NewDelayLine(roundTrip time.Duration, deliver func([]byte)) DelayLine {
	l := DelayLine{roundTrip / 2, rand.New(rand.NewPCG(1, 0)), make(chan delayed, 4096)}
	go func() {
		for d := range l.queue {
			time.Sleep(time.Until(d.due))
			deliver(d.data)
		}
	}()
	return l
}

// Write waits only if the line is full.
func (l DelayLine) Write(data []byte) (int, error) {
	jitter := l.mean * jitterPercent / 100
	delay := l.mean - jitter + time.Duration(l.random.Int64N(int64(2*jitter+1)))
	l.queue <- delayed{bytes.Clone(data), time.Now().Add(delay)}
	return len(data), nil
}

// Close ends the line, once all that is on it has come out.
func (l DelayLine) Close() {
	_, _ = l.Write(nil)
	close(l.queue)
}
