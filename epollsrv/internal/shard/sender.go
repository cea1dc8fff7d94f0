package shard

import (
	"slices"

	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
	"netsnake/wire/secure"
)

// A sender sends a world's tick to the sessions of any shard's Queue.
type sender struct {
	encoder    *codec.Encoder
	updates    [sendClaim][]byte // buffers
	prefetched int               // see prefetch
}

// send encodes all before it sends any, since a system call sweeps the processor's caches.
func (sr *sender) send(j *Job, q Queue, start, end int) {
	claim := make([]*session.Session, 0, sendClaim)
	for place := start; place < end; place++ {
		claim = append(claim, q.Session(place))
	}
	sr.prefetched = prefetch(claim)
	for i, s := range claim {
		sr.updates[i] = append(sr.updates[i][:0], sr.encode(j, s)...)
	}
	for i, update := range sr.updates[:len(claim)] {
		if len(update) > 0 {
			q.Send(start+i, update)
		}
	}
}

// encode changes nothing but s.
func (sr *sender) encode(j *Job, s *session.Session) (update []byte) {
	defer j.recoverFault(s)
	if HasOnlyWorldNews(s) {
		update, s.Pending = sr.encoder.Encode(s), session.Pending{}
	}
	return update
}

// prefetch reads a little of each cache line that some sessions need for a world's update. Any may be nil. The processor can wait
// for many lines at once in a short loop, but for only one at a time while it encodes. So each loop follows just one more pointer.
//
// The sum means nothing, but unless it is kept, the compiler may drop the reads.
func prefetch(claim []*session.Session) (sum int) {
	defer func() { _ = recover() }() // encoding will meet the same fault, and it is then known whose it is
	sessions := make([]*session.Session, 0, sendClaim)
	for _, s := range claim {
		if s != nil && s.State == session.Seated && s.Live != nil {
			sessions = append(sessions, s)
		}
	}
	for _, s := range sessions {
		sum += len(s.Live.Refusal) + int(s.Live.Link) + int(s.Seat().Number)
	}
	sessions = slices.DeleteFunc(sessions, func(s *session.Session) bool { return s.Live.View == nil })
	for _, s := range sessions {
		sum += s.Live.View.Geometry.Rows + len(s.Live.View.Snakes) + s.Live.View.Food.Count
	}
	for _, s := range sessions {
		sum += readPlayer(s)
	}
	for _, s := range sessions {
		sum += readView(s.Live.View)
	}
	return sum
}

func readPlayer(s *session.Session) (sum int) {
	if s.Cipher != nil && *s.Cipher != (secure.Cipher{}) {
		sum++
	}
	if w, ok := s.Seat().Room().Board.(*world.World); ok {
		sum += s.Seat().Camera(w).Focus
		if own := w.Alive(int(s.Seat().SnakeID)); own != nil {
			sum += own.Length + own.Bounty + own.Rank
		}
	}
	return sum
}

func readView(view *session.View) (sum int) {
	const perLine = 8 // snakes or words
	for i := 0; i < len(view.Snakes); i += perLine {
		sum += int(view.Snakes[i].ID)
	}
	for i := 0; i < len(view.Food.Words); i += perLine {
		sum += int(view.Food.Words[i])
	}
	return sum
}
