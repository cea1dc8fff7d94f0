package frames

import (
	"time"

	"netsnake/game"
)

// turnTimeout is how many frames a turn may take to show. After that the
// server has presumably ignored it, and it must not hold up the next one.
const turnTimeout = 3

// Frames that come within burstGap of each other count as one. They were held
// up on the way, so the server made them before it could have seen the turn.
const burstGap = 2 * time.Millisecond

// A SentTurn follows a turn from when it is sent until a frame shows it. The
// zero value has no turn pending.
type SentTurn struct {
	direction game.Direction
	pending   bool
	frames    int       // how many have come since it was sent
	lastFrame time.Time // when the last of those came
}

// Start records that a turn has just been sent.
func (t *SentTurn) Start(d game.Direction) { t.direction, t.pending, t.frames = d, true, 0 }

// Pending reports whether the turn has neither shown nor timed out.
func (t *SentTurn) Pending() bool { return t.pending }

// Observe takes the snake's heading in a new frame, and reports whether that
// has ended the wait for the turn.
func (t *SentTurn) Observe(heading game.Direction, now time.Time) (done bool) {
	if now.Sub(t.lastFrame) >= burstGap {
		t.frames, t.lastFrame = t.frames+1, now
	}
	done = t.pending && (heading == t.direction || t.frames == turnTimeout)
	t.pending = t.pending && !done
	return done
}
