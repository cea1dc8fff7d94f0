package link

import (
	"errors"
	"slices"
	"sync"

	"netsnake/wire"
)

const (
	// backlog is how many events wait for a busy screen before the oldest frames are dropped.
	// Past it, only the newest roster and standings are kept too: each one replaces all before it.
	backlog = 32

	// maxMessages and maxUpdates are how many of each end the link.
	// A live server sends fewer updates than that before it gives up on a silent client.
	maxMessages, maxUpdates = 256, 4096
)

// An Event is the end of the link, or else a message, or else an update, or else a frame.
type Event struct {
	End     bool
	Err     error // with End: what went wrong, or nil for a game over
	Message wire.Message
	Update  []byte // of the live stream
	Frame   wire.Frame
}

// IsFrame reports whether e is a frame.
func (e Event) IsFrame() bool { return !e.End && e.Message == nil && e.Update == nil }

// replaces reports whether e leaves nothing of use in an earlier event.
func (e Event) replaces(earlier Event) (does bool) {
	switch e.Message.(type) {
	case wire.Roster:
		_, does = earlier.Message.(wire.Roster)
	case wire.Standings:
		_, does = earlier.Message.(wire.Standings)
	}
	return does
}

// A queue takes events from the reader, which never has to wait, to the main goroutine.
type queue struct {
	ready chan struct{}

	mu      sync.Mutex
	events  []Event
	updates int // how many of the events are
}

func newQueue() queue { return queue{ready: make(chan struct{}, 1)} }

// Ready receives when there may be events to take.
func (q *queue) Ready() <-chan struct{} { return q.ready }

// Take returns the events that are waiting, oldest first.
func (q *queue) Take() []Event {
	q.mu.Lock()
	defer q.mu.Unlock()
	events := q.events
	q.events, q.updates = nil, 0
	return events
}

func (q *queue) end(err error) { _ = q.add(Event{End: true, Err: err}) }

func (q *queue) add(e Event) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.events) >= backlog && e.IsFrame() {
		if i := slices.IndexFunc(q.events, Event.IsFrame); i >= 0 {
			e.Frame.Ate = e.Frame.Ate || q.events[i].Frame.Ate
			q.events = slices.Delete(q.events, i, i+1)
		}
	}
	if len(q.events) > backlog && e.Message != nil {
		if i := slices.IndexFunc(q.events[backlog:], e.replaces); i >= 0 {
			q.events = slices.Delete(q.events, backlog+i, backlog+i+1)
		}
	}
	q.events = append(q.events, e)
	if e.Update != nil {
		q.updates++
	}
	select {
	case q.ready <- struct{}{}:
	default:
	}
	if len(q.events)-q.updates > maxMessages || q.updates > maxUpdates {
		return errors.New("it sent a flood of messages")
	}
	return nil
}
