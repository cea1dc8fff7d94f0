package view

import (
	"fmt"
	"strconv"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/game"
	"netsnake/wire"
)

// rosterWidth is what 80 columns leave beside the default board, and holds a name of Latin letters.
const rosterWidth = wire.MaxName

// withRoster moves a board to the left, if that makes room for a roster of a width beside it.
func (c Canvas) withRoster(l Layout, width int) Layout {
	gap := 0
	if l.Dense() { // a full-size wall has its own
		gap = 1
	}
	if spare := c.Width - l.Width - gap - width; spare >= 0 && l.Height > game.ArenaSnakes {
		l.Left = min(l.Left, spare/2)
		l.roster, l.rosterWidth = l.Left+l.Width+gap, width
	}
	return l
}

// HasRoster reports whether there is room for a roster beside the board.
func (l Layout) HasRoster() bool { return l.roster > 0 }

// Roster lists a room's snakes beside the board.
func (c Canvas) Roster(l Layout, g *model.Game) {
	const linesEach = 3
	x, y, last := l.roster, l.Top+1, l.Top+l.Height-1
	title := Shorten(g.Joined.Room, rosterWidth)
	c.Write(x, l.Top-1, c.Say(Accent, text.Message(g.Joined.Mode)))
	c.Write(x, l.Top, Text(Dim, title))

	for _, p := range g.Room.Players {
		length := fmt.Sprintf("%3s", lengthOf(g, p))
		if linesEach*len(g.Room.Players) >= l.Height-1 {
			name := Shorten(c.label(g, p), rosterWidth-6)
			c.Write(c.swatch(x, y, g, p, false), y, Text(Strong, length).Then(Plain, " "+name))
			y++
			continue
		}
		name, rest := screen.Cut(c.nameOf(g, p), rosterWidth)
		c.Write(c.swatch(x, y, g, p, true), y, Text(Plain, " ").Then(Strong, length).Then(Dim, "  "+c.T(tag(g, p))))
		c.Write(x, y+1, Text(Plain, name))
		c.Write(x, y+2, Text(Plain, rest))
		y += linesEach
	}
	if n := g.Room.Spectators; n > 0 && y <= last {
		c.Write(x, last, c.Say(Dim, "%d watching", n))
	}
}

// RosterLine lists some of a room's snakes on line y, with as much of each name as fits.
func (c Canvas) RosterLine(y int, g *model.Game, players []wire.Player) {
	each := min(c.Width/max(len(players), 1), 2*rosterWidth)
	for i, p := range players {
		entry := lengthOf(g, p) + " "
		entry += Shorten(c.label(g, p), each-3-len(entry))
		x := (c.Width-each*len(players))/2 + i*each
		c.Write(c.swatch(x, y, g, p, false), y, Text(Plain, entry))
	}
}

func lengthOf(g *model.Game, p wire.Player) string {
	if length := g.Room.Snakes[p.Snake].Length; length > 0 {
		return strconv.Itoa(length)
	}
	return "-"
}

// tag returns the word that tells the player and the bots from the rest.
func tag(g *model.Game, p wire.Player) text.Message {
	switch {
	case p.Snake == g.Joined.Snake:
		return "you"
	case p.Bot:
		return "bot"
	}
	return ""
}

// label puts the tag first, where a short line does not cut it off.
func (c Canvas) label(g *model.Game, p wire.Player) string {
	if m := tag(g, p); m != "" {
		return c.T(m) + ":" + p.Name
	}
	return c.nameOf(g, p)
}

// nameOf puts a word in place of a name that the server holds back until the duel counts.
func (c Canvas) nameOf(g *model.Game, p wire.Player) string {
	if p.Name == wire.HiddenName && g.Joined.Mode == wire.Duel && p.Snake != g.Joined.Snake {
		return c.T("(hidden)")
	}
	return p.Name
}

// swatch draws a piece of p's snake, and returns the column after it.
func (c Canvas) swatch(x, y int, g *model.Game, p wire.Player, whole bool) int {
	c = withTeams(c, g)
	look := c.look(p.Snake, p.Team)
	tiles := []tile{c.rivalTile(look), c.rivalTile(look), c.rivalHeadTile(look, game.Right)}
	if p.Snake == g.Joined.Snake {
		plain, band := ownTiles(c, 1)
		tiles = []tile{plain, band, c.theme.ownHeadTile(game.Right, true)}
	}
	if !whole && p.Snake == g.Joined.Snake {
		c.Text(x, y, tiles[0].narrow, tiles[0].style)
		c.Text(x+1, y, tiles[1].narrow, tiles[1].style)
		return x + 2
	}
	if !whole {
		c.Text(x, y, tiles[0].narrow+tiles[0].narrow, tiles[0].style)
		return x + 2
	}
	for _, t := range tiles {
		c.Text(x, y, t.wide, t.style)
		x += 2
	}
	return x
}
