package ui

import (
	"time"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
)

// A question stands between a letter and the end of a moving game. Only Enter says yes:
// a player who meant that letter to steer will press it again. The zero value asks nothing.
type question struct {
	title text.Message
	onYes func()

	resume func()    // nil unless the game has been paused for the answer
	until  time.Time // when it lapses, in a game that goes on meanwhile
}

func (q *question) open() bool { return q.title != "" }

func (q *question) expire(now time.Time) {
	if q.resume == nil && !now.Before(q.until) {
		*q = question{}
	}
}

// answer handles a key, and reports whether that has used it up. In a
// game that goes on, any key says no, and one that steers still does.
func (q *question) answer(k key.Key) (used bool) {
	asked := *q
	if asked.resume != nil && k != key.Enter && !isPause(k) {
		return true
	}
	*q = question{}
	switch {
	case !asked.open():
		return false
	case k == key.Enter:
		asked.onYes()
	case asked.resume != nil:
		asked.resume()
	default:
		return k == key.Escape
	}
	return true
}

// draw asks on line y, where it hides none of the board.
func (q *question) draw(c view.Canvas, y int) {
	c.Footer(min(y, c.Height-1), append(view.Text(view.Alert, c.T(q.title)+"  "), c.Keys("Enter", "yes", "Esc", "no")...))
}
