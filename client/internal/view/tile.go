package view

import (
	"netsnake/client/internal/screen"
	"netsnake/game"
)

// A tile is how one cell of the board looks, at each density.
//
// Characters in their background's colour vanish into solid blocks, and still
// tell the tiles apart where there is no colour.
type tile struct {
	wide   string // two columns, which on a terminal is about square
	narrow string // one column
	style  screen.Style
	dot    screen.Color // half of one column's height
}

func solid(wide, narrow string, color screen.Color) tile {
	return tile{wide, narrow, screen.Style{Fg: color, Bg: color}, color}
}

func marked(wide, narrow string, fg, color screen.Color) tile {
	return tile{wide, narrow, screen.Style{Fg: fg, Bg: color}, color}
}

func (t *theme) fieldTile(p game.Point) tile {
	return marked("  ", " ", t.text, t.field[(p.Row+p.Col)&1])
}

func segment(color screen.Color) tile { return solid("[]", "o", color) }

func (t *theme) bodyTile(place int) tile { return segment(t.shade(place)) }

func (t *theme) foodTile() tile { return marked("()", "*", t.eyes, t.food) }

var faces = [...]struct{ wide, narrow string }{game.Up: {`/\`, "^"}, game.Left: {"<:", "<"}, game.Down: {`\/`, "v"}, game.Right: {":>", ">"}}

func (t *theme) faceTile(heading game.Direction, color screen.Color) tile {
	return marked(faces[heading].wide, faces[heading].narrow, t.eyes, color)
}

func (t *theme) headTile(heading game.Direction) tile { return t.faceTile(heading, t.head) }

// patterns tell the rivals apart, for an eye or a screen that colours do not.
var patterns = [game.ArenaSnakes]string{"=", "+", "~", "&", "$", "@"}

func (t *theme) rivalTile(k int) tile {
	return marked(patterns[k]+patterns[k], patterns[k], t.eyes, t.rivals[k])
}

func (t *theme) rivalHeadTile(k int, heading game.Direction) tile {
	p := patterns[k]
	face := [...]string{game.Up: p + "^", game.Left: "<" + p, game.Down: p + "v", game.Right: p + ">"}[heading]
	return marked(face, "O", t.page, t.rivalHead)
}

func (t *theme) crashTile() tile {
	return marked("XX", "X", color(231, screen.White), color(160, screen.Red))
}

// The pieces of wall: above, beside and below the board, each from left to right.
var (
	walls    = [3][3]string{{" ▄", "▄▄", "▄ "}, {" █", "", "█ "}, {" ▀", "▀▀", "▀ "}}
	openWall = [3]string{" ·", "··", "· "}
)

// wallTile returns the piece of wall on one side, or at one corner. down and
// across are as side gives them, and an open wall is one that a snake goes through.
func (c Canvas) wallTile(down, across int, open bool) tile {
	switch t := c.theme; {
	case open:
		return marked(openWall[across], "·", t.dim, t.page)
	case c.ASCII:
		return solid("##", "#", t.wall)
	default:
		piece := walls[down][across]
		return tile{piece, [3]string{"▄", "█", "▀"}[down], screen.Style{Fg: t.wall, Bg: t.page}, t.wall}
	}
}
