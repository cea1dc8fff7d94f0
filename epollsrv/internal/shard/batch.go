package shard

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
)

// claimSize is how many sessions of a Batch are taken at a time. Their shard may have to wait for so many.
const claimSize = 16

// A Queue is sessions of one shard, each at most once, that are waiting for their Output.
// Its methods are called from several goroutines at once, but from only one for each place.
type Queue interface {
	Len() int

	// Session returns the one in a place, or nil if that can take no output now.
	Session(place int) *session.Session

	// Send is given the Output of a session that had only a world's tick pending. It is not called for any other.
	Send(place int, out []byte)
}

// A Batch is the head of a Queue, whose ticks of a world any number of shards encode and send at once.
// That needs no lock, since the queue's own shard does nothing else meanwhile, and so the world does not change.
type Batch struct {
	queue     Queue
	len       int
	claimed   atomic.Int64
	unsettled atomic.Int64  // how many places are being served, or may yet be claimed
	settled   chan struct{} // closed once that is 0

	mu     sync.Mutex
	panics map[*session.Session]string
}

// NewBatch returns a Batch of a queue that is not empty, for Help. Nothing else may be done with the queue or its shard until Finish has returned.
func NewBatch(q Queue) *Batch {
	b := &Batch{queue: q, len: q.Len(), settled: make(chan struct{}), panics: map[*session.Session]string{}}
	b.unsettled.Store(int64(b.len))
	return b
}

// Finish ends a Batch of sh's, once the claims that are under way are done. It returns how many places have been seen to.
func (sh *Shard) Finish(b *Batch) (served int) {
	served = min(int(b.claimed.Swap(int64(b.len))), b.len)
	if served < b.len {
		b.settle(b.len - served)
	}
	b.wait()
	for s, report := range b.panics {
		s.Fail(report)
		sh.setTimer(s)
	}
	return served
}

func (b *Batch) settle(places int) {
	if b.unsettled.Add(int64(-places)) == 0 {
		close(b.settled)
	}
}

// wait spins first. A claim is done within microseconds, but a thread that sleeps may lose its processor for milliseconds.
func (b *Batch) wait() {
	const spins = 1 << 20 // about 0.3 ms
	for range spins {
		if b.unsettled.Load() == 0 {
			return
		}
	}
	<-b.settled
}

// Help serves the next few places of a Batch of any shard's. It reports false if there are no more, or the Batch is finished.
func (sh *Shard) Help(b *Batch) (more bool) {
	start := int(b.claimed.Add(claimSize)) - claimSize
	count := min(b.len-start, claimSize)
	if count <= 0 {
		return false
	}
	// All are encoded before any is sent, since a system call sweeps the processor's caches.
	for i := range count {
		sh.ticks[i] = append(sh.ticks[i][:0], b.encode(sh.encoder, b.queue.Session(start+i))...)
	}
	for i, out := range sh.ticks[:count] {
		if len(out) > 0 {
			b.queue.Send(start+i, out)
		}
	}
	b.settle(count)
	return start+count < b.len
}

// encode changes nothing but s. So it only notes a panic, since ending s would change its room.
func (b *Batch) encode(e *codec.Encoder, s *session.Session) (out []byte) {
	defer func() {
		if value := recover(); value != nil {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.panics[s] = fmt.Sprintf("%v\n%s", value, debug.Stack())
		}
	}()
	if hasOnlyTick(s) {
		out, s.Pending = e.Encode(s), session.Pending{}
	}
	return out
}

// hasOnlyTick reports whether all that s has pending is news from its world, for which any shard's encoder will do.
func hasOnlyTick(s *session.Session) bool {
	if s == nil || s.State != session.Seated || s.Link() != session.Attached || !s.Pending.Board {
		return false
	}
	seat := s.Seat()
	_, inWorld := seat.Room().Board.(*world.World)
	return inWorld && s.Pending == session.Pending{Changes: s.Pending.Changes} && seat.Changes == room.Changes{} && seat.Exit == nil
}
