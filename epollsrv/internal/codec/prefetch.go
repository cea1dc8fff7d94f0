package codec

import (
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
	"netsnake/wire/secure"
)

// Prefetch reads a little of each cache line that some sessions need for a world's update. Any may be nil.
// The processor can wait for many lines at once here, but for only one at a time while it encodes.
func (e *Encoder) Prefetch(sessions []*session.Session) {
	defer func() { _ = recover() }() // Encode will meet the same fault, and it is then known whose it is
	for _, s := range sessions {
		if s != nil && s.Live != nil && s.Live.View != nil {
			e.prefetched += readSession(s)
		}
	}
	for _, s := range sessions { // only now is it known where these are
		if s != nil && s.Live != nil && s.Live.View != nil {
			e.prefetched += readView(s.Live.View)
		}
	}
}

func readSession(s *session.Session) (sum int) {
	sum = len(s.Live.Refusal) + s.Live.View.Tick + len(s.Live.View.Food.Words)
	if s.Cipher != nil && *s.Cipher != (secure.Cipher{}) {
		sum++
	}
	if w, ok := s.Seat().Room().Board.(*world.World); ok {
		if focus := w.Alive(s.Seat().Camera(w).Focus); focus != nil {
			sum += focus.Length + focus.Rank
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
