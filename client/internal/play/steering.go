package play

import (
	"time"

	"netsnake/game"
)

// turnPatience is how many frames a turn may take to show. After that the
// server has presumably ignored it, and it must not hold up the rest.
const turnPatience = 3

// Frames that come within burstGap of each other count as one. They were held
// up on the way, so the server made them before it could have seen the turn.
const burstGap = 2 * time.Millisecond

// steering lets turns out one at a time. The original server keeps only the
// last key before a tick, so of two quick turns it would lose the first, and
// ignore the second as a reversal.
type steering struct {
	turns   game.Turns // the oldest stays here until a frame shows it
	sent    bool       // the oldest has gone to the server
	waited  int        // frames since then
	counted time.Time  // when the last of those came
}

// next returns the turn to send now, if there is one.
func (s *steering) next() (game.Direction, bool) {
	d, queued := s.turns.Peek()
	if !queued || s.sent {
		return 0, false
	}
	s.sent, s.waited = true, 0
	return d, true
}

// observe takes in the snake's heading in a new frame.
func (s *steering) observe(heading game.Direction, now time.Time) {
	if now.Sub(s.counted) >= burstGap {
		s.waited, s.counted = s.waited+1, now
	}
	if d, _ := s.turns.Peek(); s.sent && (d == heading || s.waited == turnPatience) {
		s.turns.Pop()
		s.sent = false
	}
}
