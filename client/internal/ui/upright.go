package ui

import (
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// rotates reports whether a game is shown turned a quarter, so that it fills an upright phone. A world's camera fits any screen.
func rotates(g *model.Game, upright bool) bool {
	return upright && g.Joined.Mode != wire.World && g.Board.Cols > g.Board.Rows
}

// shownSize returns the rows and columns that a board has on the screen.
func shownSize(g *model.Game, upright bool) (rows, cols int) {
	if rotates(g, upright) {
		return g.Board.Cols, g.Board.Rows
	}
	return g.Board.Rows, g.Board.Cols
}

// fullSize returns the least screen on which a game's board is not dense, and a world shows enough.
func fullSize(g *model.Game, upright bool) view.Size {
	if g.Room.World != nil {
		return view.FullWorldSize
	}
	return view.FullSize(shownSize(g, upright))
}

// A shownGame is all that is drawn on a match's board, the way up that it is on the screen.
type shownGame struct {
	game   *model.Game
	motion *motion
	ghost  *model.Board // nil for none
}

func (m *match) shownGame() shownGame {
	ghost := m.ghost.board()
	if !rotates(m.game, m.format.Upright) {
		return shownGame{m.game, &m.motion, ghost}
	}
	if ghost != nil {
		ghost = new(ghost.Rotated())
	}
	mo := m.motion
	mo.from = view.Glide{Own: mo.from.Own.Rotated(), Rivals: mo.from.Rivals.Rotated()}
	mo.burst.At = m.game.Board.RotatePoint(mo.burst.At)
	return shownGame{m.game.Rotated(), &mo, ghost}
}
