package loop

import (
	"errors"
	"sync"
	"time"
)

// lossWarning is how long a lost score counts against a server's health, unless a later one is
// kept. It must end by itself, since a balancer sends no games to a server that is unhealthy.
const lossWarning = time.Minute

var (
	errDraining     = errors.New("draining")
	errStuck        = errors.New("a loop is stuck")
	errLosingScores = errors.New("losing scores")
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
	case s.scores != nil && time.Since(s.started) < time.Duration(s.scores.losingUntil.Load()):
		return errLosingScores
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
