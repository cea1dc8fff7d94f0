package epollsrv

import (
	"net/netip"
	"slices"
	"sync"

	"netsnake/epollsrv/internal/places"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

// A phase is how far a shutdown has got.
type phase uint8

const (
	serving  phase = iota
	draining       // exit once every connection has closed
	stopping       // end the matches too
)

type arrival struct {
	peer    netip.AddrPort
	mode    wire.Mode
	sock    socket.Conn
	ticket  places.Ticket
	refusal places.Refusal
}

// An inbox is the only part of a loop that other goroutines touch.
type inbox struct {
	wake func()

	mu       sync.Mutex
	arrivals []arrival // bounded by the number of tickets
	phase    phase
}

func (in *inbox) deliver(a arrival) {
	in.mu.Lock()
	in.arrivals = append(in.arrivals, a)
	first := len(in.arrivals) == 1
	in.mu.Unlock()
	if first {
		in.wake()
	}
}

func (in *inbox) setPhase(p phase) {
	in.mu.Lock()
	in.phase = p
	in.mu.Unlock()
	in.wake()
}

// take fills batch with the oldest arrivals. While more are waiting, it wakes the
// loop again and holds back any news of a shutdown.
func (in *inbox) take(batch []arrival) ([]arrival, phase) {
	in.mu.Lock()
	defer in.mu.Unlock()
	n := copy(batch, in.arrivals)
	if in.arrivals = slices.Delete(in.arrivals, 0, n); len(in.arrivals) > 0 {
		in.wake()
		return batch, serving
	}
	return batch[:n], in.phase
}
