package shard

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/session"
)

// warmUpTicks is 15 s of play, by when snakes have grown.
const warmUpTicks = 100

// A nullQueue sends nothing anywhere.
type nullQueue struct {
	sessions []*session.Session
	sent     []bool
}

func (q *nullQueue) Len() int { return len(q.sessions) }

func (q *nullQueue) Session(place int) *session.Session { return q.sessions[place] }

func (q *nullQueue) Send(place int, _ []byte) { q.sent[place] = true }

// encode serves the sessions a slice of time at a time, as a loop does.
func (c *crowd) encode(sessions []*session.Session) {
	const slice = 8 * time.Millisecond
	for q := (&nullQueue{sessions, make([]bool, len(sessions))}); q.Len() > 0; {
		job := c.Serve(q)
		for began, more := time.Now(), true; more && time.Since(began) < slice; {
			more = c.Help(job)
		}
		served := c.Finish(job)
		for place, sent := range q.sent[:served] {
			if !sent {
				c.Output(q.sessions[place]) // it had more than the tick
			}
		}
		q = &nullQueue{q.sessions[served:], q.sent[served:]}
	}
}

// startHelper returns an Offer to another loop, which waits in epoll between jobs.
func (c *crowd) startHelper(b *testing.B) func(*Job) {
	p, err := poller.New()
	if err != nil {
		b.Fatal(err)
	}
	var offered atomic.Pointer[Job]
	var helping sync.WaitGroup
	helping.Go(func() {
		for helper := New(c.config, 1); b.Context().Err() == nil; {
			if job := offered.Swap(nil); job != nil {
				helpToTheEnd(helper, job)
			} else if _, _, err := p.Wait(poller.Forever); err != nil {
				b.Error(err)
				return
			}
		}
	})
	b.Cleanup(func() {
		p.Wake()
		helping.Wait()
		p.Close()
	})
	return func(j *Job) {
		if offered.Swap(j) == nil {
			p.Wake()
		}
	}
}

// BenchmarkWorldTick times a tick with its encoding for everybody, turn about for each size and number of
// loops, and gives the median round's figures. The step is the part that the other rooms of its loop must wait for.
func BenchmarkWorldTick(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3)) // netsnaked keeps one spare
	small, large := newCrowd(1000), newCrowd(10_000)
	for _, c := range []*crowd{small, large} {
		for range warmUpTicks {
			c.play()
			c.tick()
		}
		c.encode(c.Upcoming())
	}
	cases := []struct {
		*crowd
		offer        func(*Job)
		steps, ticks []float64 // in microseconds for a player
	}{{crowd: small, offer: small.Offer}, {crowd: large, offer: large.Offer}, {crowd: large, offer: large.startHelper(b)}}
	for b.Loop() {
		for i := range cases {
			c := &cases[i]
			c.play()
			c.Offer = c.offer
			began := time.Now()
			since := func() float64 { return time.Since(began).Seconds() * 1e6 / float64(len(c.peers)) }
			sessions := c.tick()
			c.steps = append(c.steps, since())
			c.encode(sessions)
			c.ticks = append(c.ticks, since())
		}
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	ratio := func(above, below []float64) float64 {
		ratios := make([]float64, len(above))
		for round := range ratios {
			ratios[round] = above[round] / below[round]
		}
		return median(ratios)
	}
	b.ReportMetric(median(cases[1].ticks), "µs/player")
	b.ReportMetric(median(cases[1].steps), "µs/player-in-the-step")
	b.ReportMetric(ratio(cases[1].ticks, cases[0].ticks), "times-as-dear-as-among-1000")
	b.ReportMetric(ratio(cases[1].ticks, cases[2].ticks), "times-as-fast-on-two-loops")
}
