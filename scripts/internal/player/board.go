package player

import (
	"slices"
	"strings"

	"netsnake/game"
)

// A Head is where the player's snake is drawn, and which way it faces.
type Head struct {
	At      game.Point
	Heading game.Direction
}

// A board is what a screen shows between the walls.
type board struct {
	rows, cols int
	head       Head
	stands     bool
	body       []game.Point
	rivals     []game.Point
	food       []game.Point
}

var faces = []string{game.Up: `/\`, game.Left: "<:", game.Down: `\/`, game.Right: ":>"}

const rivalPatterns = "=+~&$@"

// readBoard is not ok for a screen with no board, or one that is caught half drawn.
func readBoard(s *screen) (b board, ok bool) {
	top := slices.IndexFunc(s.cells[:], func(line [width]rune) bool { return line[width/2] == '▄' })
	bottom := slices.IndexFunc(s.cells[:], func(line [width]rune) bool { return line[width/2] == '▀' })
	if top < 0 || bottom < 0 {
		return b, false
	}
	left := slices.Index(s.cells[top][:], '▄') + 1
	b.rows, b.cols = bottom-top-1, strings.Count(string(s.cells[top][:]), "▄")/2-1
	heads := 0
	for row := range b.rows {
		for col := range b.cols {
			at := game.Point{Row: row, Col: col}
			switch tile := string(s.cells[top+1+row][left+2*col:][:2]); {
			case tile == "  ":
			case tile == "[]":
				b.body = append(b.body, at)
			case tile == "()":
				b.food = append(b.food, at)
			case slices.Contains(faces, tile):
				b.head = Head{at, game.Direction(slices.Index(faces, tile))}
				heads++
			case tile == "!!": // it stands, and faces as it did
				b.head.At, b.stands = at, true
				heads++
			case tile == "oo", tile == "::", tile == "..": // where a rival may be
				b.rivals = append(b.rivals, at)
			case tile != " +" && strings.ContainsAny(tile, rivalPatterns): // the first is a meal's gain
				b.rivals = append(b.rivals, at)
			}
		}
	}
	return b, heads == 1
}

func (b *board) inside(p game.Point) bool {
	return p.Row >= 0 && p.Row < b.rows && p.Col >= 0 && p.Col < b.cols
}

// key describes a press that is made on seeing b.
func (b *board) key(d game.Direction) Key {
	return Key{Seen: b.head.At, Direction: d, BeforeWall: !b.inside(b.head.At.Step(b.head.Heading))}
}

// Blocked makes b a bot.Board that keeps a cell away from rivals.
func (b *board) Blocked(p game.Point) bool {
	nearRival := slices.ContainsFunc(b.rivals, func(rival game.Point) bool { return rival.Distance(p) <= 1 })
	return nearRival || !b.inside(p) || p == b.head.At || slices.Contains(b.body, p)
}
