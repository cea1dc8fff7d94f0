package link

import (
	"errors"
	"slices"
	"sync"

	"netsnake/wire"
)

const (
	// backlog is how many events wait for a busy screen before the oldest frames are dropped.
	backlog = 32

	// maxQueued is how many events end the game. Only messages can pile up so far,
	// since they are never dropped.
	maxQueued = 256
)

// An Event is the end of the link, or else a message, or else a frame.
type Event struct {
	End     bool
	Err     error // with End: what went wrong, or nil for a game over
	Message wire.Message
	Frame   wire.Frame
}

// A queue takes events from the reader, which never has to wait, to the main goroutine.
type queue struct {
	ready chan struct{}

	mu     sync.Mutex
	events []Event
}

func newQueue() queue { return queue{ready: make(chan struct{}, 1)} }

// Ready receives when there may be events to take.
func (q *queue) Ready() <-chan struct{} { return q.ready }

// Take returns the events that are waiting, oldest first.
func (q *queue) Take() []Event {
	q.mu.Lock()
	defer q.mu.Unlock()
	events := q.events
	q.events = nil
	return events
}

func (q *queue) end(err error) { _ = q.add(Event{End: true, Err: err}) }

func (q *queue) add(e Event) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.events) >= backlog && !e.End && e.Message == nil {
		if i := slices.IndexFunc(q.events, func(e Event) bool { return e.Message == nil }); i >= 0 {
			e.Frame.Ate = e.Frame.Ate || q.events[i].Frame.Ate
			q.events = slices.Delete(q.events, i, i+1)
		}
	}
	q.events = append(q.events, e)
	select {
	case q.ready <- struct{}{}:
	default:
	}
	if len(q.events) > maxQueued {
		return errors.New("it sent a flood of messages")
	}
	return nil
}
