package codec

import (
	"netsnake/epollsrv/internal/session"
)

// Prefetch reads a little of each cache line that encoding a world for some sessions will need. Any may be nil.
// The processor can wait for many lines at once here, but for only one at a time while it encodes.
func (e *Encoder) Prefetch(sessions []*session.Session) {
	const perLine = 8 // snakes or words
	sum := 0
	for _, s := range sessions {
		if s != nil && s.Live != nil && s.Live.View != nil {
			sum += s.Live.View.Tick + len(s.Live.View.Food.Words) + s.Seat().Snake().Length
		}
	}
	for _, s := range sessions {
		if s == nil || s.Live == nil || s.Live.View == nil {
			continue
		}
		view := s.Live.View
		for i := 0; i < len(view.Snakes); i += perLine {
			sum += int(view.Snakes[i].ID)
		}
		for i := 0; i < len(view.Food.Words); i += perLine {
			sum += int(view.Food.Words[i])
		}
	}
	e.prefetched = sum
}
