package loop

import (
	"net/netip"
	"slices"
	"sync"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

// A phase is how far a shutdown has got.
type phase uint8

const (
	serving  phase = iota
	draining       // exit once every connection has closed
	stopping       // end the sessions too
)

// An arrival is a socket on its way to a loop.
type arrival struct {
	peer         netip.AddrPort
	game         session.Listener
	sock         socket.Conn
	slot         admission.Slot
	awaitsHeader bool          // its peer is a proxy that has yet to name the client
	refusal      *wire.Goodbye // nil if its slot is a player's
	moved        *transfer     // it comes from another loop, and not from the acceptor
}

// An inbox is the only part of a loop that other goroutines touch, apart from its atomics and its backlog.
type inbox struct {
	wake func()

	mu       sync.Mutex
	arrivals []arrival // bounded by the number of slots
	tasks    []func()  // bounded by the queues of scores and names, the callers of Ask, and one probe
	phase    phase
	closed   bool // the loop has finished, and its poller may be gone
}

// deliver reports false if the loop has finished.
func (in *inbox) deliver(a arrival) bool {
	return in.post(func() (first bool) {
		in.arrivals = append(in.arrivals, a)
		return len(in.arrivals) == 1
	})
}

// schedule has the loop run a task, and reports false if it has finished.
func (in *inbox) schedule(task func()) bool {
	return in.post(func() (first bool) {
		in.tasks = append(in.tasks, task)
		return len(in.tasks) == 1
	})
}

// nudge wakes the loop, unless it has finished.
func (in *inbox) nudge() { in.post(func() bool { return true }) }

// post calls add under the lock, unless the loop has finished. Only the first item
// in a queue needs to wake the loop.
func (in *inbox) post(add func() (first bool)) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.closed && add() {
		in.wake()
	}
	return !in.closed
}

func (in *inbox) takeTasks() (tasks []func()) {
	in.mu.Lock()
	defer in.mu.Unlock()
	tasks, in.tasks = in.tasks, nil
	return tasks
}

func (in *inbox) isEmpty() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return len(in.arrivals)+len(in.tasks) == 0
}

// closeIfEmpty lets a loop finish without losing a conn that another is handing to it.
func (in *inbox) closeIfEmpty() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = len(in.arrivals)+len(in.tasks) == 0
	return in.closed
}

// close returns the arrivals that a failed loop has left.
func (in *inbox) close() []arrival {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = true
	return in.arrivals
}

func (in *inbox) setPhase(p phase) {
	in.mu.Lock()
	in.phase = p
	in.mu.Unlock()
	in.wake()
}

// takeArrivals fills batch with the oldest arrivals. While more are waiting, it wakes the
// loop again and holds back any news of a shutdown.
func (in *inbox) takeArrivals(batch []arrival) ([]arrival, phase) {
	in.mu.Lock()
	defer in.mu.Unlock()
	n := copy(batch, in.arrivals)
	in.arrivals = slices.Delete(in.arrivals, 0, n)
	if len(in.arrivals) > 0 {
		in.wake()
		return batch, serving
	}
	return batch[:n], in.phase
}
