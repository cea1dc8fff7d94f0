package view

import (
	"netsnake/client/internal/model"
	"netsnake/game"
	"netsnake/wire"
)

// Board draws a game's board, where l has made room for it.
func (c Canvas) Board(l Layout, g *model.Game, burst Burst) {
	over := effects{c.theme, &g.Board, g.Own.Head, map[game.Point]tile{}}
	for at, remnant := range g.Room.Remains {
		over.overlayText(at, "xx", c.theme.rivals[remnant.Snake])
	}
	switch {
	case g.Outcome.Crashed:
		over.tiles[g.Outcome.Site] = c.theme.crashTile()
	case g.Stage == model.Ready && g.Countdown > 0:
		over.digit(g.Countdown)
		if g.Shared {
			over.labelPlayer()
		}
	case g.Stage == model.Moving && burst.Phase > 0:
		over.burst(burst, g.Own.Heading)
	}
	c.paint(l, g.Board.Rows, g.Board.Cols, func(at game.Point) tile {
		if t, covered := over.tiles[at]; covered {
			return t
		}
		return c.tileAt(g, at)
	})
}

func (c Canvas) tileAt(g *model.Game, p game.Point) tile {
	switch b := &g.Board; b.At(p) {
	case model.Wall:
		return c.wallTile(side(p.Row, b.Rows), side(p.Col, b.Cols), g.Joined.Mode == wire.Wrap)
	case model.Food:
		return c.theme.foodTile()
	case model.Head:
		return c.theme.headTile(g.Own.Heading)
	case model.Rival:
		return c.theme.rivalTile(b.Owner(p))
	case model.RivalHead:
		k := b.Owner(p)
		return c.theme.rivalHeadTile(k, g.Room.Snakes[k].Heading)
	case model.Body:
		mark := g.Trail.Marks[b.Index(p)]
		if mark.Ate {
			return segment(c.theme.meal)
		}
		return c.theme.bodyTile(mark.Move)
	}
	return c.theme.fieldTile(p)
}

// side returns 0 for an i before a run of n cells, 1 within it and 2 beyond it.
func side(i, n int) int {
	switch {
	case i < 0:
		return 0
	case i < n:
		return 1
	}
	return 2
}
