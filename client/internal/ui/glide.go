package ui

import (
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/ui/view"
)

// minGlideDelay is the shortest move that is drawn in two halves. A faster snake looks smooth as it is.
const minGlideDelay = 80 * time.Millisecond

// A glide times the first half of the latest move. The player's snake and the rivals
// move at different moments when the first is predicted.
type glide struct {
	from                  view.Glide
	ownUntil, rivalsUntil time.Time
}

func (gl *glide) observe(before, after *model.Game, now time.Time) {
	if after.Delay < minGlideDelay || !before.Started {
		return
	}
	halfway := now.Add(after.Delay / 2)
	if before.Own.Head != after.Own.Head {
		gl.from.Own, gl.ownUntil = before.Board, halfway
	}
	if before.Room.Ticks != after.Room.Ticks {
		gl.from.Rivals, gl.rivalsUntil = before.Board, halfway
	}
}

// at returns the moves that are half made at now.
func (gl *glide) at(g *model.Game, now time.Time) (half view.Glide) {
	if g.Stage == model.Moving && now.Before(gl.ownUntil) {
		half.Own = gl.from.Own
	}
	if g.Running() && now.Before(gl.rivalsUntil) {
		half.Rivals = gl.from.Rivals
	}
	return half
}
