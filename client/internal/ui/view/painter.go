package view

import (
	"iter"
	"strings"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
	"netsnake/game"
	"netsnake/wire"
)

// markerEvery is how many cells apart the dots on a world's ground are, which show that it scrolls.
const markerEvery = 4

// eyesWidth is the least head that has room for eyes of a pixel each. A smaller one has them as text.
const eyesWidth = 5

// A painter draws one board at any scale.
type painter struct {
	Canvas
	Layout
	game    *model.Game
	glide   Glide
	over    map[game.Point]tile
	picture *picture
}

func (p *painter) paint() {
	p.picture = newPicture(rect{p.view.x - p.inset, p.view.y - p.drop, p.Width, 2 * p.Height}, p.theme.page)
	defer p.picture.release()
	p.paintWalls()
	p.picture.clip = p.view
	p.paintGround()
	var heads []game.Point // come last, since a gliding head lies over its neck
	board, shown := &p.game.Board, p.cells()
	for row := shown.y; row < shown.bottom(); row++ { // not shownCells: in WebAssembly a call for each cell is slow
		for col := shown.x; col < shown.right(); col++ {
			at := game.Point{Row: row, Col: col}
			if board.At(at) == model.Empty && !p.glide.hadBody(at) && !p.covers(at) {
				continue // as most are
			}
			if t := p.tile(at); t.shape == headShape || t.shape == guessShape && board.At(at) == model.RivalHead {
				heads = append(heads, at)
			} else {
				p.paintTile(at, t)
			}
		}
	}
	for _, at := range heads {
		p.paintTile(at, p.tile(at))
	}
	p.show(p.picture, p.Left, p.Top, p.Dense())
	p.drawFrame()
	if p.game.Room.World != nil {
		p.writeNames()
	}
}

func (p *painter) shownCells() iter.Seq[game.Point] {
	r := p.cells()
	return func(yield func(game.Point) bool) {
		for row := r.y; row < r.bottom(); row++ {
			for col := r.x; col < r.right(); col++ {
				if !yield(game.Point{Row: row, Col: col}) {
					return
				}
			}
		}
	}
}

// covers reports whether an effect lies over a cell.
func (p *painter) covers(at game.Point) bool {
	if len(p.over) == 0 {
		return false
	}
	_, covered := p.over[at]
	return covered
}

func (p *painter) tile(at game.Point) tile {
	if t, covered := p.over[at]; covered {
		return t
	}
	return p.tileAt(p.game, at)
}

// large reports whether a cell has room for a shape, and for a gap that parts a snake's coils.
func (p *painter) large() bool { return hasPixels(p.Format) && p.cell.Width > fullScale }

// drifts reports whether full-size cells scroll by half lines. Text on them would blink, so they have none.
func (p *painter) drifts() bool { return p.scrolls && p.glides(p.Layout) }

// paintGround chequers all but a world, where each scroll would repaint the whole screen.
func (p *painter) paintGround() {
	world := p.game.Joined.Mode == wire.World
	p.picture.fill(p.view, p.theme.field[0])
	if world && !p.large() {
		return
	}
	for at := range p.shownCells() {
		switch r := p.pixelsOf(at); {
		case !world:
			p.picture.fill(r, p.theme.field[(at.Row+at.Col)&1])
		case at.Row%markerEvery == 0 && at.Col%markerEvery == 0:
			p.picture.fill(rect{r.right() - 1, r.bottom() - 1, 1, 1}, p.theme.field[1])
		}
	}
}

// spriteOf returns the pixels that a snake or a meal takes of a cell.
// A pattern needs a whole line, which it takes three pixels to be sure of.
func (p *painter) spriteOf(at game.Point) rect {
	r := p.pixelsOf(at)
	if p.large() && (!p.patterns || r.h > 3) {
		r.w, r.h = r.w-1, r.h-1
	}
	return r
}

func (p *painter) paintTile(at game.Point, t tile) {
	if b := &p.game.Board; b.Free(at) || b.At(at) == model.Trace {
		if d, ok := p.glide.leaving(&p.game.Board, at); ok {
			tail := at.Step(d)
			p.picture.fill(p.spriteOf(tail).back(d, p.cell.Width/2), p.tileAt(p.game, tail).style.Bg)
		}
	}
	switch t.shape {
	case fieldShape:
	case bodyShape:
		p.paintBody(at, t)
	case headShape:
		p.paintHead(at, t)
	case foodShape:
		p.paintFood(at, t)
	case guessShape:
		p.paintGuess(at, t)
	case squareShape:
		p.picture.fill(p.pixelsOf(at), t.style.Bg)
		p.letter(p.pixelsOf(at), t)
	case labelShape:
		p.paintLabel(p.pixelsOf(at), t)
	}
}

// letter writes a tile's characters over r, where they can be read.
func (p *painter) letter(r rect, t tile) {
	switch {
	case p.cell.Height == denseScale:
	case p.Dense():
		p.picture.cover(r, t.narrow, t.style)
	case p.large() && (t.style.Fg == t.style.Bg || t.shape != bodyShape):
	case p.drifts() && !p.large():
	default:
		p.picture.cover(r, t.wide, t.style)
	}
}

func (p *painter) paintBody(at game.Point, t tile) {
	r := p.spriteOf(at)
	for d := game.Up; d <= game.Right && r.w < p.cell.Width; d++ {
		if p.game.Board.Joined(at, at.Step(d)) {
			p.picture.fill(r.back(d, -1), t.style.Bg)
		}
	}
	p.picture.fill(r, t.style.Bg)
	p.letter(r, t)
}

func (p *painter) paintHead(at game.Point, t tile) {
	r, g := p.spriteOf(at), p.game
	if p.glide.entering(&g.Board, at, t.heading) {
		r = r.back(t.heading, p.cell.Width/2)
	}
	p.picture.fill(r, t.style.Bg)
	switch {
	case p.large() && r.w >= eyesWidth:
		p.paintEyes(r, t)
	case p.drifts() && r.w == fullScale && g.Board.At(at) == model.Head: // the camera holds it still
		p.picture.cover(r, t.wide, t.style)
	case p.large():
		p.writeEyes(r, t)
	default:
		p.letter(r, t)
	}
}

// paintGuess chequers a cell. Without the pixels for that, it is faint and has text.
func (p *painter) paintGuess(at game.Point, t tile) {
	r := p.pixelsOf(at)
	if p.Dense() || !hasPixels(p.Format) {
		p.picture.fill(r, t.style.Bg)
		p.letter(r, t)
		return
	}
	if p.glide.entering(&p.game.Board, at, t.heading) {
		r = r.back(t.heading, p.cell.Width/2)
	}
	for y := r.y; y < r.bottom(); y++ {
		for x := r.x + (r.x+y)&1; x < r.right(); x += 2 {
			p.picture.fill(rect{x, y, 1, 1}, t.style.Fg)
		}
	}
}

// paintEyes puts two pixels near the front of a head.
func (p *painter) paintEyes(head rect, t tile) {
	edge, front := head.w/4, head.w/4
	if t.heading == game.Down || t.heading == game.Right {
		front = head.w - 1 - front
	}
	for _, side := range []int{edge, head.w - 1 - edge} {
		x, y := front, side
		if t.heading == game.Up || t.heading == game.Down {
			x, y = side, front
		}
		p.picture.fill(rect{head.x + x, head.y + y, 1, 1}, t.style.Fg)
	}
}

// writeEyes writes them on the foremost line that the head fills.
func (p *painter) writeEyes(head rect, t tile) {
	odd := func(y int) int { return (y - p.picture.y) & 1 }
	first, last := head.y+odd(head.y), head.bottom()-2-odd(head.bottom())
	switch {
	case first > last || head.w == fullScale && p.drifts(): // it would blink
	case head.w == fullScale:
		p.picture.write(head.x, first, eyes[t.heading], t.style)
	case t.heading == game.Up || t.heading == game.Down:
		if t.heading == game.Down {
			first = last
		}
		p.picture.write(head.x, first, "o"+strings.Repeat(" ", head.w-2)+"o", t.style)
	default:
		x, eye := head.x+1, "o"
		if t.heading == game.Right {
			x = head.right() - 2
		}
		if first == last {
			eye = ":"
		}
		p.picture.write(x, first, eye, t.style)
		p.picture.write(x, last, eye, t.style)
	}
}

// paintFood rounds a large meal. Where it can have no text it is a dot, so that a trail of it is not taken for a snake.
func (p *painter) paintFood(at game.Point, t tile) {
	switch r := p.spriteOf(at); {
	case p.large() && r.w > 2:
		p.picture.fill(rect{r.x + 1, r.y, r.w - 2, r.h}, t.style.Bg)
		p.picture.fill(rect{r.x, r.y + 1, r.w, r.h - 2}, t.style.Bg)
	case p.drifts() && !p.large():
		p.picture.fill(rect{r.x, r.y, 1, 1}, t.style.Bg)
	default:
		p.picture.fill(r, t.style.Bg)
		p.letter(r, t)
	}
}

func (p *painter) paintLabel(r rect, t tile) {
	if t.style.Bg != (screen.Color{}) {
		p.picture.fill(r, t.style.Bg)
	}
	if spare := r.w - fullScale; p.Dense() {
		p.letter(r, t)
	} else {
		p.picture.write(r.x+spare/2-t.offset*spare, r.y+(r.h-1)/2, t.wide, t.style)
	}
}
