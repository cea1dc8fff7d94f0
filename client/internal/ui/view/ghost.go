package view

import "netsnake/client/internal/play/model"

// WithGhost has Board also draw the player's snake from another game on the same level.
func (c Canvas) WithGhost(b *model.Board) Canvas {
	c.ghost = b
	return c
}

// ghost is only text on the field, so that it is never taken for something solid.
func (e effects) ghost(b *model.Board) {
	for i, piece := range b.Tiles {
		switch piece {
		case model.Body:
			e.overlayText(b.Point(i), "::", e.theme.dim)
		case model.Head:
			e.overlayText(b.Point(i), "oo", e.theme.text)
		}
	}
}
