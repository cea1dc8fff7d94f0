package ui

import (
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// uprightRosterLines is for the names under a board, and a gap.
const uprightRosterLines = 3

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
	size := view.FullSize(shownSize(g, upright))
	if g.Shared && upright {
		size.Height += uprightRosterLines
	}
	return size
}

// A shownGame is a match's game and its motion, the way up that it is on the screen.
type shownGame struct {
	game   *model.Game
	motion *motion
}

func (m *match) shownGame() shownGame {
	if !rotates(m.game, m.format.Upright) {
		return shownGame{m.game, &m.motion}
	}
	mo, glide := m.motion, m.motion.glide(m.game, m.now)
	mo.from = view.Glide{Own: glide.Own.Rotated(), Rivals: glide.Rivals.Rotated()}
	mo.burst.At = m.game.Board.RotatePoint(mo.burst.At)
	return shownGame{m.game.Rotated(), &mo}
}
