package view

import (
	"netsnake/client/internal/play"
	"netsnake/client/internal/shape"
	"netsnake/game"
	"netsnake/wire"
)

// Board draws a game's board, where l has made room for it.
func (c Canvas) Board(l Layout, g *play.Game, burst Burst) {
	over := effects{c.theme, &g.Board, map[game.Point]tile{}}
	for at, remnant := range g.Room.Remains {
		over.scribble(at, "xx", c.theme.rivals[remnant.Snake])
	}
	switch {
	case g.Outcome.Crashed:
		over.tiles[g.Outcome.Site] = c.theme.crashTile()
	case g.Stage == play.Ready && g.Count > 0:
		over.digit(g.Count)
		if g.Shared() {
			over.pointOut()
		}
	case g.Stage == play.Moving && burst.Phase > 0:
		over.burst(burst, g.Heading)
	}
	c.paint(l, g.Board.Rows, g.Board.Cols, func(at game.Point) tile {
		if t, covered := over.tiles[at]; covered {
			return t
		}
		return c.tileAt(g, at)
	})
}

func (c Canvas) tileAt(g *play.Game, p game.Point) tile {
	switch b := &g.Board; b.At(p) {
	case shape.Wall:
		return c.wallTile(side(p.Row, b.Rows), side(p.Col, b.Cols), g.Kind.Mode == wire.Wrap)
	case shape.Food:
		return c.theme.foodTile()
	case shape.Head:
		return c.theme.headTile(g.Heading)
	case shape.Rival:
		return c.theme.rivalTile(b.Owner(p))
	case shape.RivalHead:
		k := b.Owner(p)
		return c.theme.rivalHeadTile(k, g.Room.Snakes[k].Heading)
	case shape.Body:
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
