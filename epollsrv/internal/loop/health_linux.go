package loop

import (
	"errors"
	"sync"
	"time"
)

var (
	errDraining = errors.New("draining")
	errStuck    = errors.New("a loop is stuck")

	// A balancer should go on sending players to such a server, and tells it by the first two words.
	errStoreFails = errors.New("losing scores if this goes on: the store fails (see the log)")
)

// A probe is a task for every loop. They share one at a time, so that tasks cannot pile up at a stuck loop.
type probe struct {
	mu       sync.Mutex
	waiting  int           // loops that have yet to run it
	answered chan struct{} // closed when all have
	deadline time.Time
}

// Health returns what is wrong with the server, or nil.
func (s *Server) Health() error {
	switch {
	case s.Draining():
		return errDraining
	case !s.loopsAnswer():
		return errStuck
	case s.scores != nil && s.scores.queue.Err() != nil, s.store != nil && s.store.Err() != nil, s.cluster != nil && s.cluster.Err() != nil:
		return errStoreFails
	}
	return nil
}

// loopsAnswer asks each loop, since an idle one sleeps without a timeout and has no heartbeat.
func (s *Server) loopsAnswer() bool {
	answered, deadline := s.startProbe()
	select {
	case <-answered:
		return true
	case <-time.After(time.Until(deadline)):
		return false
	}
}

// startProbe joins the probe in progress, if there is one.
func (s *Server) startProbe() (answered <-chan struct{}, deadline time.Time) {
	p := &s.probe
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.waiting == 0 {
		p.waiting, p.answered, p.deadline = len(s.loops), make(chan struct{}), time.Now().Add(s.timeouts.probe)
		for _, l := range s.loops {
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
	if p.waiting--; p.waiting == 0 {
		close(p.answered)
	}
}
