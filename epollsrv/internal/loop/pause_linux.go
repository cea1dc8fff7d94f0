package loop

import (
	"errors"
	"sync/atomic"
	"time"
)

// pauseWait is how long each step of a pause may take before the server gives up and goes on.
const pauseWait = time.Second

var errSlowWrite = errors.New("scores are waiting for a store that does not take them")

// A pause stops the acceptor and every loop. Whoever made it may then touch all that they own.
type pause struct {
	stopped chan struct{} // gets one value from each
	resume  event
}

// A pauseRequest is how a goroutine that waits in epoll hears of a pause.
type pauseRequest struct{ atomic.Pointer[pause] }

// honour waits out a pause, if there is one.
func (r *pauseRequest) honour() {
	if r.Load() != nil {
		p := r.Swap(nil)
		p.stopped <- struct{}{}
		<-p.resume.fired
	}
}

// pause stops the server where no connection is on its way to a loop, and no score to the disk.
// The caller must call resume, even after an error.
func (s *Server) pause() (resume func(), err error) {
	p := &pause{stopped: make(chan struct{}, 1+len(s.loops)), resume: newEvent()}
	s.acceptor.pause.Store(p)
	s.acceptor.poller.Wake()
	for _, l := range s.loops {
		l.pause.Store(p)
		l.inbox.schedule(func() {}) // which wakes it
	}
	timeout := time.After(pauseWait)
	for range cap(p.stopped) {
		select {
		case <-p.stopped:
		case <-timeout:
			return p.resume.fire, errStuck
		}
	}
	if !waitUntil(pauseWait, s.settle) {
		return p.resume.fire, errSlowWrite
	}
	return p.resume.fire, nil
}

// settle does the work in the inboxes of loops that are paused, and reports whether there was none, nor any to come.
func (s *Server) settle() (quiet bool) {
	quiet = s.scores == nil || s.scores.queue.Len() == 0
	for _, l := range s.loops {
		for !l.inbox.isEmpty() {
			quiet = false
			l.readInbox(false)
		}
	}
	return quiet
}

func waitUntil(limit time.Duration, done func() bool) bool {
	for start := time.Now(); !done(); time.Sleep(100 * time.Microsecond) {
		if time.Since(start) > limit {
			return false
		}
	}
	return true
}
