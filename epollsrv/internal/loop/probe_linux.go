package loop

import (
	"errors"
	"sync"
	"time"
)

var (
	errDraining = errors.New("draining")
	errStuck    = errors.New("a loop is stuck")
)

// A probe is a task for every loop. They share one at a time, so that tasks cannot pile up at a stuck loop.
type probe struct {
	mu       sync.Mutex
	waiting  int           // loops that have yet to run it
	answered chan struct{} // closed when all have
	deadline time.Time
}

// Health returns what is wrong with the loops, or nil. It asks each, since an idle one sleeps without a timeout and has no heartbeat.
func (g *Group) Health() error {
	if g.Draining() {
		return errDraining
	}
	answered, deadline := g.startProbe()
	select {
	case <-answered:
		return nil
	case <-time.After(time.Until(deadline)):
		return errStuck
	}
}

// startProbe joins the probe in progress, if there is one.
func (g *Group) startProbe() (answered <-chan struct{}, deadline time.Time) {
	p := &g.probe
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.waiting == 0 {
		p.waiting, p.answered, p.deadline = len(g.Loops), make(chan struct{}), time.Now().Add(g.config.Timeouts.Probe)
		for _, l := range g.Loops {
			if !l.inbox.schedule(p.answer) { // it has finished
				go p.answer()
			}
		}
	}
	return p.answered, p.deadline
}

func (p *probe) answer() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting--
	if p.waiting == 0 {
		close(p.answered)
	}
}
