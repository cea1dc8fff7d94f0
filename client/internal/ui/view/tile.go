package view

import (
	"netsnake/client/internal/term/screen"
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

	shape   shape
	heading game.Direction // of a head
	offset  int            // of a label that takes several cells: how many this one is to the right of its middle
}

// A shape is what a tile becomes where there are pixels to draw it with.
type shape uint8

const (
	squareShape shape = iota
	fieldShape
	bodyShape
	headShape
	foodShape
	guessShape // only every second pixel
	labelShape // a square whose text is written once, however large it is
)

func (t tile) shaped(s shape) tile {
	t.shape = s
	return t
}

func solid(wide, narrow string, color screen.Color) tile {
	return marked(wide, narrow, color, color)
}

func marked(wide, narrow string, fg, color screen.Color) tile {
	return tile{wide: wide, narrow: narrow, style: screen.Style{Fg: fg, Bg: color}}
}

func segment(color screen.Color) tile { return solid("[]", "o", color).shaped(bodyShape) }

func (t *theme) bodyTile(place int) tile { return segment(t.shade(place)) }

func (t *theme) foodTile() tile { return marked("()", "*", t.eyes, t.food).shaped(foodShape) }

var faces = [...]struct{ wide, narrow string }{game.Up: {`/\`, "^"}, game.Left: {"<:", "<"}, game.Down: {`\/`, "v"}, game.Right: {":>", ">"}}

func (t *theme) faceTile(heading game.Direction, color screen.Color) tile {
	face := marked(faces[heading].wide, faces[heading].narrow, t.eyes, color).shaped(headShape)
	face.heading = heading
	return face
}

func (t *theme) headTile(heading game.Direction) tile { return t.faceTile(heading, t.head) }

// ownHeadTile is the player's head. Among rivals it has a colour that nothing else has.
func (t *theme) ownHeadTile(heading game.Direction, amongRivals bool) tile {
	if amongRivals {
		return t.faceTile(heading, t.crown)
	}
	return t.headTile(heading)
}

// patterns tell the rivals apart, for an eye or a screen that colours do not.
const patterns = "=+~&$@"

func patternOf(snake int) string { return patterns[snake%len(patterns):][:1] }

func (c Canvas) rivalTile(k int) tile {
	p, color := patternOf(k), coatOf(k).body
	if c.patterns {
		return marked(p+p, p, black, color).shaped(bodyShape)
	}
	return solid(p+p, p, color).shaped(bodyShape)
}

var eyes = [...]string{game.Up: "''", game.Left: ": ", game.Down: "..", game.Right: " :"}

func (c Canvas) rivalHeadTile(k int, heading game.Direction) tile {
	face := eyes[heading]
	if p := patternOf(k); c.patterns {
		face = [...]string{game.Up: p + "^", game.Left: "<" + p, game.Down: p + "v", game.Right: p + ">"}[heading]
	}
	t := marked(face, "O", black, coatOf(k).head).shaped(headShape)
	t.heading = heading
	return t
}

// guessTile is a cell that a rival has only if it has gone straight on.
func (t *theme) guessTile(text string, color screen.Color, heading game.Direction) tile {
	guess := marked(text, text[:1], color, t.faint).shaped(guessShape)
	guess.heading = heading
	return guess
}

func (t *theme) traceTile() tile { return solid("..", ".", t.faint).shaped(bodyShape) }

// dashTile is the body of a snake that dashes. It is as bright as its head.
func dashTile(color screen.Color) tile { return solid("//", "/", color).shaped(bodyShape) }

// standTile is the head of a snake that stands in place of a crash.
func standTile() tile {
	return marked("!!", "!", black, color(226, screen.BrightYellow)).shaped(labelShape)
}

var black, white = color(16, screen.Black), color(231, screen.White)

func crashTile() tile { return marked("XX", "X", white, color(160, screen.Red)).shaped(labelShape) }
