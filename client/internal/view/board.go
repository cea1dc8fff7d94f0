package view

import (
	"strconv"

	"netsnake/client/internal/play"
	"netsnake/client/internal/screen"
	"netsnake/client/internal/shape"
	"netsnake/game"
	"netsnake/wire"
)

// A Burst is the effect round a meal.
type Burst struct {
	At    game.Point
	Gain  int // in score
	Phase int // 1 and then 2; 0 for no effect
}

// Board draws a game's board, where l has made room for it.
func (c Canvas) Board(l Layout, g *play.Game, burst Burst) {
	b := g.Board
	p := picture{c, b, make([][]tile, b.Rows+2)}
	for row := range p.grid {
		p.grid[row] = make([]tile, b.Cols+2)
		for col := range p.grid[row] {
			p.grid[row][col] = c.tileAt(g, game.Point{Row: row - 1, Col: col - 1})
		}
	}
	switch {
	case g.Outcome.Crashed:
		p.set(g.Outcome.Site, c.theme.crashTile())
	case g.Stage == play.Ready && g.Count > 0:
		p.digit(g.Count)
	case g.Stage == play.Moving && burst.Phase > 0:
		p.burst(burst)
	}
	c.paint(l, p.grid)
}

func (c Canvas) tileAt(g *play.Game, p game.Point) tile {
	switch b := &g.Board; b.At(p) {
	case shape.Wall:
		return c.wallTile(beyond(p.Row, b.Rows), beyond(p.Col, b.Cols), g.Kind.Mode == wire.Wrap)
	case shape.Food:
		return c.theme.foodTile()
	case shape.Head:
		return c.theme.headTile(g.Heading)
	case shape.Body:
		mark := g.Trail.Marks[b.Index(p)]
		if mark.Ate {
			return solid("[]", "o", c.theme.meal)
		}
		return c.theme.bodyTile(mark.Move)
	}
	return c.theme.fieldTile(p)
}

func beyond(i, n int) int {
	switch {
	case i < 0:
		return -1
	case i >= n:
		return 1
	}
	return 0
}

// A picture is a board's tiles, with its walls, while effects are laid over them.
type picture struct {
	Canvas
	board shape.Board
	grid  [][]tile
}

func (p picture) set(at game.Point, t tile) {
	if row, col := at.Row+1, at.Col+1; row >= 0 && row < len(p.grid) && col >= 0 && col < len(p.grid[row]) {
		p.grid[row][col] = t
	}
}

// decorate never hides anything that matters.
func (p picture) decorate(at game.Point, t tile) {
	if p.board.At(at) == shape.Empty {
		p.set(at, t)
	}
}

// scribble decorates the field with two characters. A dense drawing leaves them out.
func (p picture) scribble(at game.Point, text string, ink screen.Color) {
	t := p.theme.fieldTile(at)
	t.wide, t.style.Fg, t.style.Bold = text, ink, true
	p.decorate(at, t)
}

func (p picture) burst(b Burst) {
	t := p.theme
	if b.Phase == 1 {
		for offset, ray := range map[game.Point]string{{Row: -1, Col: -1}: ` \`, {Row: -1, Col: 1}: "/ ", {Row: 1, Col: -1}: " /", {Row: 1, Col: 1}: `\ `} {
			p.scribble(game.Point{Row: b.At.Row + offset.Row, Col: b.At.Col + offset.Col}, ray, t.food)
		}
		if p.board.At(b.At) == shape.Head {
			head := &p.grid[b.At.Row+1][b.At.Col+1]
			head.style.Bg, head.dot = t.food, t.food
		}
	}
	if b.Gain <= 0 || b.Gain > 99 {
		return
	}
	// The gain floats wherever both of its cells are free.
	for _, rows := range []int{-2, 2} {
		sign := game.Point{Row: b.At.Row + rows, Col: min(max(b.At.Col-1, 0), p.board.Cols-2)}
		if number := sign.Step(game.Right); p.board.At(sign) == shape.Empty && p.board.At(number) == shape.Empty {
			p.scribble(sign, " +", t.accent)
			p.scribble(number, (strconv.Itoa(b.Gain) + " ")[:2], t.accent)
			return
		}
	}
}

// digit draws a large digit in the half of the board that the head is not in.
func (p picture) digit(n int) {
	dots, known := font[rune('0'+n)]
	b := p.board
	if !known || n > 9 || b.Rows < 2*(fontHeight+2) {
		return
	}
	corner := game.Point{Row: b.Rows/4 - fontHeight/2, Col: (b.Cols - len(dots[0])) / 2}
	if b.Head.Row < b.Rows/2 {
		corner.Row += b.Rows / 2
	}
	for row, line := range dots {
		for col, dot := range line {
			if dot != ' ' {
				p.decorate(game.Point{Row: corner.Row + row, Col: corner.Col + col}, solid("%%", "%", p.theme.dim))
			}
		}
	}
}
