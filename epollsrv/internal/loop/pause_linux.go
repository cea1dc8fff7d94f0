package loop

import (
	"errors"
	"sync/atomic"
	"time"
)

// pauseWait is how long each step of a pause may take before the server gives up and goes on.
const pauseWait = time.Second

var errBusy = errors.New("scores are still being stored")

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

// pause stops the server where no connection is on its way to a loop, and the Handler is idle.
// The caller must call resume, even after an error.
func (g *Group) pause(handlerIdle func() bool) (resume func(), err error) {
	p := &pause{stopped: make(chan struct{}, 1+len(g.Loops)), resume: newEvent()}
	g.acceptor.pause.Store(p)
	g.acceptor.poller.Wake()
	for _, l := range g.Loops {
		l.pause.Store(p)
		l.inbox.nudge() // which wakes it
	}
	timeout := time.After(pauseWait)
	for range cap(p.stopped) {
		select {
		case <-p.stopped:
		case <-timeout:
			return p.resume.fire, errStuck
		}
	}
	if !waitUntil(pauseWait, func() bool { return g.settle(handlerIdle()) }) {
		return p.resume.fire, errBusy
	}
	return p.resume.fire, nil
}

// settle does the work in the inboxes of loops that are paused, and reports whether there was none, nor any to come.
func (g *Group) settle(handlerIdle bool) (quiet bool) {
	quiet = handlerIdle
	for _, l := range g.Loops {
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
