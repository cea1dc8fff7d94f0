package link

import (
	"context"
	"sync"
	"time"

	"netsnake/client/internal/panics"
)

// A Holder holds at most one link at a time. Only one goroutine may use it.
type Holder struct {
	dial   Dialer
	panics *panics.Catcher

	link    *Link // nil for none
	addr    string
	leaving sync.WaitGroup // links that are being closed
}

// NewHolder returns a Holder whose links read on goroutines of catcher.
func NewHolder(dial Dialer, catcher *panics.Catcher) *Holder {
	return &Holder{dial: dial, panics: catcher}
}

// Connect leaves any link, and starts another.
func (h *Holder) Connect(to Target, hello []byte) {
	h.Leave()
	h.link, h.addr = Start(h.dial, to, hello, h.panics), to.Addr
}

// Addr returns that of the link's server. It is empty with no link, and for a local game.
func (h *Holder) Addr() string { return h.addr }

// Send is Link.Send. There must be a link.
func (h *Holder) Send(b []byte) { h.link.Send(b) }

// Take returns the events that are waiting, oldest first. There must be a link.
func (h *Holder) Take() []Event { return h.link.Take() }

// Ready receives when there may be events to take. With no link it never does.
func (h *Holder) Ready() <-chan struct{} {
	if h.link == nil {
		return nil
	}
	return h.link.Ready()
}

// Next waits for events, or for a deadline that is not zero. It fails only if ctx ends first.
func (h *Holder) Next(ctx context.Context, deadline time.Time) ([]Event, error) {
	var due <-chan time.Time
	if !deadline.IsZero() {
		due = time.After(time.Until(deadline))
	}
	select {
	case <-h.Ready():
	case <-due:
	case <-h.panics.Caught():
		h.panics.Repanic()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	return h.Take(), nil
}

// Leave does not wait: a dead link, or one to the original server, takes a second to close.
func (h *Holder) Leave() {
	if h.link != nil {
		h.leaving.Go(h.link.Leave)
		h.link, h.addr = nil, ""
	}
}

// Wait waits until the links that have been left are closed.
func (h *Holder) Wait() { h.leaving.Wait() }

// Close leaves any link, and waits.
func (h *Holder) Close() {
	h.Leave()
	h.Wait()
}
