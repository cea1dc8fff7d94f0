package shard

import (
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
)

// sendClaim is how many sessions of a Queue are taken at a time. Their shard may have to wait for so many.
const sendClaim = 16

// A Queue is sessions of one shard, each at most once, that are waiting for their Output.
// Its methods are called from several goroutines at once, but from only one for each place.
type Queue interface {
	Len() int

	// Session returns the one in a place, or nil if that can take no output now.
	Session(place int) *session.Session

	// Send is given the Output of a session that had only a world's tick pending. It is not called for any other.
	Send(place int, out []byte)
}

// Serve starts and offers a Job that encodes and sends a world's tick for the sessions of a queue, from its head.
// Nothing else may be done with the queue or with sh, but to Help, until Finish has returned.
func (sh *Shard) Serve(q Queue) *Job {
	j := newJob(q.Len(), sendClaim)
	j.work = func(helper *Shard, start, end int) { helper.sender.send(j, q, start, end) }
	sh.Offer(j)
	return j
}

// AwaitSend reports whether the earliest timer is a room's tick, and has been put off for a moment because the tail of a queue has yet
// to be sent the last one. Whoever misses a world's tick must be sent its whole window, which puts a server that is behind further behind.
func (sh *Shard) AwaitSend(q Queue, now time.Duration) bool {
	if q.Len() == 0 {
		return false
	}
	r, _, _ := sh.next()
	for place := max(q.Len()-sendClaim, 0); place < q.Len(); place++ { // some may have gone, or stopped reading
		if s := q.Session(place); s != nil && s.State == session.Seated && s.Pending.Board && s.Seat().Room() == r {
			return r.Await(now)
		}
	}
	return false
}

// HasOnlyWorldNews reports whether all that s has pending is a world's tick and what came with it, for which any shard's encoder will do.
func HasOnlyWorldNews(s *session.Session) bool {
	if s == nil || s.State != session.Seated || s.Link() != session.Attached || !s.Pending.Board {
		return false
	}
	seat := s.Seat()
	_, inWorld := seat.Room().Board.(*world.World)
	return inWorld && s.Pending == session.Pending{Changes: s.Pending.Changes} && seat.Changes == room.Changes{} && seat.Exit == nil
}
