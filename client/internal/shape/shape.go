// Package shape works out how a server's frames are laid out, which the
// protocol never says, and turns them into boards as the player sees them.
//
// It knows nothing of connections or screens.
package shape

import (
	"fmt"
	"slices"

	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

// A Detector follows the frames of one game.
type Detector struct {
	grids []grid // those that every frame has fitted, the likeliest first

	told *wire.Dialect // the server's own word, if it gave it

	shared bool
	own    int // the player's snake, in a shared game

	transpose bool
	oriented  bool // transpose is known, and no longer a guess
	moved     bool // the first move has passed, or cannot be trusted

	first, latest wire.Frame
	heading       game.Direction
}

// New starts from a game's first frame. What the user has stated overrides
// what the frames suggest.
func New(stated dialectflag.Choice, first wire.Frame) (*Detector, error) {
	n := len(first.Cells)
	grids := gridsOf(n)
	if len(grids) == 0 {
		return nil, fmt.Errorf("the server's map has %d cells, which is no board with sides of %d to %d", n, wire.MinSide, wire.MaxSide)
	}
	grids = slices.DeleteFunc(grids, func(g grid) bool {
		return stated.HasRows && g.rows != stated.Dialect.Rows || stated.HasCols && g.cols != stated.Dialect.Cols
	})
	if len(grids) == 0 {
		return nil, fmt.Errorf("the server's map has %d cells, which does not fit the size given (leave out --rows, --cols and --header)", n)
	}

	d := &Detector{
		grids:     grids,
		transpose: stated.Dialect.Transpose,
		oriented:  stated.HasTranspose,
		first:     first,
		latest:    first,
		heading:   game.Right,
	}
	d.narrow()
	if !d.oriented {
		d.transpose = d.grids[0].liesAlongX(first)
	}
	return d, nil
}

// Told starts from a game's first frame, and the valid dialect that the server says it has.
func Told(dialect wire.Dialect, first wire.Frame) (*Detector, error) {
	d, err := New(dialectflag.Choice{Dialect: dialect, HasRows: true, HasCols: true, HasTranspose: true}, first)
	if err != nil {
		return nil, fmt.Errorf("the server's map has %d cells, and not the %dx%d that it announced", len(first.Cells), dialect.Rows, dialect.Cols)
	}
	d.told = &dialect
	return d, nil
}

// Observe takes in the next frame, unless it is of another size.
func (d *Detector) Observe(f wire.Frame) error {
	if len(f.Cells) != len(d.first.Cells) {
		return fmt.Errorf("the server's map changed from %d cells to %d", len(d.first.Cells), len(f.Cells))
	}
	dx, dy := int(f.HeadX)-int(d.latest.HeadX), int(f.HeadY)-int(d.latest.HeadY)
	d.latest = f
	d.narrow()
	if dx != 0 || dy != 0 {
		d.move(dx, dy)
	}
	return nil
}

func (d *Detector) move(dx, dy int) {
	// The first move is to the right, or in a shared game perhaps to the left.
	if !d.moved && !d.oriented && (dx == 0 || dy == 0) {
		d.transpose, d.oriented = dx != 0, true
	}
	d.moved = true

	dialect := d.layout(d.grids[0])
	height, width := inside(dialect)
	down, across := dialect.Orient(dx, dy)
	step := game.Point{Row: unwrap(down, height), Col: unwrap(across, width)}
	for direction := game.Up; direction <= game.Right; direction++ {
		if (game.Point{}).Step(direction) == step {
			d.heading = direction
		}
	}
}

// unwrap takes a jump from one edge to the other for a step through the edge.
func unwrap(jump, side int) int {
	if jump == side-1 || jump == 1-side {
		return -jump / (side - 1)
	}
	return jump
}

// Steered says that a turn has been sent. If that was before the first move,
// the move may not be to the right, and the way the snake lay has to do.
func (d *Detector) Steered() { d.moved = true }

// Heading is the way that the snake last moved.
func (d *Detector) Heading() game.Direction { return d.heading }

// Settled reports whether only one layout is left.
func (d *Detector) Settled() bool {
	return len(d.grids) == 1 && d.oriented && d.grids[0].fits(d.latest)
}

// narrow drops the grids that the latest frame rules out. A frame that fits
// none, such as one with its head in the wall, proves nothing.
func (d *Detector) narrow() {
	fits := func(g grid) bool { return g.fits(d.latest) }
	if slices.ContainsFunc(d.grids, fits) {
		d.grids = slices.DeleteFunc(d.grids, func(g grid) bool { return !fits(g) })
	}
	if len(d.grids) > 1 {
		rank(d.grids, d.latest)
	}
}

// Dialects returns every dialect that the frames so far allow, without keys.
// Snake is 0 in one where the body shows no single value.
func (d *Detector) Dialects() []wire.Dialect {
	var all []wire.Dialect
	for _, g := range d.grids {
		if !g.fits(d.latest) {
			continue
		}
		dialect := d.layout(g)
		head := g.head(d.latest)
		dialect.Head = d.latest.Cells[head]
		var body []int32
		for i, value := range d.latest.Cells {
			if wire.IsSolid(value) && i != head && (!dialect.Walled || !g.onRing(i)) {
				body = append(body, value)
			}
		}
		if body = slices.Compact(body); len(body) == 1 {
			dialect.Snake = body[0]
		}
		all = append(all, dialect)
		if !d.oriented {
			dialect.Transpose = !dialect.Transpose
			all = append(all, dialect)
		}
	}
	return all
}

// layout looks for a wall ring in the first frame alone, since a long snake
// could later pass for one.
func (d *Detector) layout(g grid) wire.Dialect {
	if d.told != nil {
		return *d.told
	}
	dialect := wire.Dialect{Rows: g.rows, Cols: g.cols, Transpose: d.transpose}
	if g.ringed(d.first) {
		dialect.Walled, dialect.Wall = true, d.first.Cells[0]
	}
	return dialect
}
