package view

import (
	"netsnake/client/internal/play/model"
	"netsnake/game"
)

// bandEvery is how many cells of the player's snake there are to one band, among rivals.
const bandEvery = 3

// Board draws a game's board, where l has made room for it.
func (c Canvas) Board(l Layout, g *model.Game, burst Burst, glide Glide) {
	c = withTeams(c, g)
	over := effects{c.theme, &g.Board, l.cells(), g.Own.Head, map[game.Point]tile{}}
	if c.Ghost != nil {
		over.ghost(c.Ghost)
	}
	for at, remnant := range g.Room.Remains {
		over.overlayText(at, "xx", coatOf(c.look(remnant.Snake, g.TeamOf(remnant.Snake))).body)
	}
	for _, s := range append(g.Room.Snakes[:], g.Own) {
		if s.Stands && s.Length > 0 && g.Board.At(s.Head).Snake() && !g.Board.Guessed[g.Board.Index(s.Head)] {
			over.tiles[s.Head] = standTile()
		}
	}
	switch {
	case g.Outcome.Crashed:
		over.tiles[g.Outcome.Site] = crashTile()
	case g.Stage == model.Ready && g.Countdown > 0:
		over.digit(g.Countdown)
		for k, label := range c.Labels {
			over.label(g.Room.Snakes[k].Head, "  "+label+"  ", label+" ")
		}
		if g.Shared && c.Labels == nil {
			over.label(g.Own.Head, " YOU! ", "YOU")
		}
	case g.Stage == model.Moving && burst.Phase > 0:
		over.burst(burst)
		if !g.Joined.Mode.Shared() && burst.Phase == 1 && g.Board.At(burst.At) == model.Head { // among rivals it keeps its colour
			over.tiles[burst.At] = c.theme.faceTile(g.Own.Heading, c.theme.food)
		}
	}
	if !c.glides(l) {
		glide = Glide{}
	}
	p := painter{Canvas: c, Layout: l, game: g, glide: glide, over: over.tiles}
	p.paint()
}

// tileAt returns the tile of a cell on the board.
func (c Canvas) tileAt(g *model.Game, p game.Point) tile {
	switch b := &g.Board; b.At(p) {
	case model.Food:
		return c.theme.foodTile()
	case model.Wall:
		return c.theme.wallTile()
	case model.Bonus:
		return c.theme.bonusTile(g.BonusTicks)
	case model.Head:
		return c.theme.ownHeadTile(g.Own.Heading, g.Joined.Mode.Shared())
	case model.Trace:
		return c.theme.traceTile()
	case model.Rival, model.RivalHead:
		return c.rivalTileAt(g, p)
	case model.Body:
		mark := g.Trail.Marks[p]
		switch plain, band := ownTiles(c, mark.Move); {
		case g.Own.Dashing():
			return dashTile(c.theme.crown)
		case g.Joined.Mode.Shared() && mark.Move%bandEvery == 0:
			return band
		case mark.Ate && c.ownTeam == 0:
			return segment(c.theme.meal)
		default:
			return plain
		}
	}
	return tile{shape: fieldShape}
}

func (c Canvas) rivalTileAt(g *model.Game, p game.Point) tile {
	b := &g.Board
	k, isHead := b.Owner(p), b.At(p) == model.RivalHead
	look := k
	if c.teams {
		look = c.look(k, g.TeamOf(k))
	}
	switch guessed, snake := b.Guessed[b.Index(p)], g.Room.Rival(k); {
	case guessed && isHead:
		return c.theme.guessTile("oo", coatOf(look).head, snake.Heading)
	case guessed:
		return c.theme.guessTile("::", coatOf(look).body, 0)
	case isHead:
		return c.rivalHeadTile(look, snake.Heading)
	case snake.Dashing():
		return dashTile(coatOf(look).head)
	}
	return c.rivalTile(look)
}
