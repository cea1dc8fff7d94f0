package classic

import (
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/game"
)

const (
	// turnTimeout is how many frames a turn may take to show. After that the
	// server has presumably ignored it, and it must not hold up the next one.
	turnTimeout = 3

	// Frames that come within burstGap of each other count as one. They were held
	// up on the way, so the server made them before it could have seen the turn.
	burstGap = 2 * time.Millisecond

	// ignoredLimit is how many ignored turns make it likely that the server wants other key codes.
	ignoredLimit = 3
)

// A turnQueue holds the player's turns until frames show them, and counts those that never do.
//
// The C server keeps only the last key before a tick. Of two quick turns it would lose
// the first, and ignore the second as a reversal. So only the oldest is on its way.
type turnQueue struct {
	game.Turns

	sent      bool      // the oldest has been, and has neither shown nor timed out
	frames    int       // how many have come since then
	lastFrame time.Time // when the last of those came
	moving    bool      // the head has moved in each of them

	// These go by direction, since a server may share only some of our codes.
	ignored [4]int
	taken   [4]bool // the snake has turned this way, however late, so that code is right
}

// next returns the turn that is now to be sent, if there is one.
func (q *turnQueue) next() (game.Direction, bool) {
	d, queued := q.Peek()
	if !queued || q.sent {
		return d, false
	}
	q.sent, q.frames, q.moving = true, 0, true
	return d, true
}

// observe takes the snake as it was, and as a new frame shows it.
func (q *turnQueue) observe(before, after model.Snake, now time.Time) {
	q.moving = q.moving && before.Head != after.Head
	if before.Heading != after.Heading {
		q.taken[after.Heading] = true
	}
	if now.Sub(q.lastFrame) >= burstGap {
		q.frames, q.lastFrame = q.frames+1, now
	}
	if turn, _ := q.Peek(); q.sent && (after.Heading == turn || q.frames == turnTimeout) {
		q.Pop()
		q.sent = false
		if after.Heading != turn && q.moving {
			q.ignored[turn]++
		}
	}
}

// codesSeemWrong reports whether the server wants other key codes. A snake that cannot turn
// dies soon, so once the game is over one ignored turn is enough, if none was ever taken.
func (q *turnQueue) codesSeemWrong(over bool) bool {
	total := 0
	for d, count := range q.ignored {
		if !q.taken[d] {
			total += count
		}
	}
	return total >= ignoredLimit || over && total > 0 && q.taken == [4]bool{}
}
