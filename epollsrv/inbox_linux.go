package epollsrv

import (
	"net/netip"
	"sync"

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
	sock socket.Conn
	peer netip.AddrPort
	mode wire.Mode
}

// An inbox is the only part of a loop that other goroutines touch.
type inbox struct {
	wake func()

	mu       sync.Mutex
	arrivals []arrival // bounded by the limit on open files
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

func (in *inbox) take() ([]arrival, phase) {
	in.mu.Lock()
	defer in.mu.Unlock()
	arrivals := in.arrivals
	in.arrivals = nil
	return arrivals, in.phase
}
