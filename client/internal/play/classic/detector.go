package classic

import (
	"slices"

	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/game/i18n"
	"netsnake/wire"
)

// A Detector works out how the frames of one game are laid out, which the
// original protocol never says.
type Detector struct {
	grids []grid // those that every frame has fitted, the likeliest first

	transpose bool
	oriented  bool // transpose is known, and no longer a guess
	moved     bool // the first move has passed, or cannot be trusted

	first, latest wire.Frame
	heading       game.Direction
}

// NewDetector starts from a game's first frame. What the user has stated overrides
// what the frames suggest.
func NewDetector(stated Stated, first wire.Frame) (*Detector, error) {
	n := len(first.Cells)
	grids := gridsOf(n)
	if len(grids) == 0 {
		return nil, i18n.Errorf("the server's map has %d cells, which is no board with sides of %d to %d", n, wire.MinSide, wire.MaxSide)
	}
	grids = slices.DeleteFunc(grids, func(g grid) bool {
		return stated.HasRows && g.rows != stated.Dialect.Rows || stated.HasCols && g.cols != stated.Dialect.Cols
	})
	if len(grids) == 0 {
		return nil, i18n.Errorf("the server's map has %d cells, which does not fit the size given (leave out --rows, --cols and --header)", n)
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

// Observe takes the next frame. It fails if that has another size.
func (d *Detector) Observe(f wire.Frame) error {
	before := d.latest
	if len(f.Cells) != len(before.Cells) {
		return i18n.Errorf("the server's map changed from %d cells to %d", len(before.Cells), len(f.Cells))
	}
	d.latest = f
	d.narrow()
	movedX, movedY := f.HeadX != before.HeadX, f.HeadY != before.HeadY
	if !movedX && !movedY {
		return nil
	}
	// Among a level's walls, a wrong grid may always find the head on a solid cell. But its first move is onto a free one.
	if before.HeadX == d.first.HeadX && before.HeadY == d.first.HeadY {
		d.keep(func(g grid) bool { return g.fits(f) && !wire.IsSolid(before.Cells[g.head(f)]) })
	}
	// The first move runs across the screen: to the right, or in a shared game
	// perhaps to the left. So the index that it changes is the column.
	if !d.moved && !d.oriented && movedX != movedY {
		d.transpose, d.oriented = movedX, true
	}
	d.moved = true
	d.heading = headingBetween(d.layout(d.grids[0]), before, f, d.heading)
	return nil
}

// Steered says that a turn has been sent. If that was before the first move,
// that move may not run across the screen. The orientation is then taken from
// how the snake lay in the first frame.
func (d *Detector) Steered() { d.moved = true }

// Update returns what the latest frame shows, under the likeliest layout.
func (d *Detector) Update() model.Update {
	u := readFrame(d.layout(d.grids[0]), d.latest)
	u.Own.Heading = d.heading
	return u
}

// Settled reports whether only one layout is left.
func (d *Detector) Settled() bool {
	return len(d.grids) == 1 && d.oriented && d.grids[0].fits(d.latest)
}

// narrow drops the grids that the latest frame rules out. A frame that fits
// none, such as one with its head in the wall, proves nothing.
func (d *Detector) narrow() {
	d.keep(func(g grid) bool { return g.fits(d.latest) })
	if len(d.grids) > 1 {
		rank(d.grids, d.latest)
	}
}

// keep drops the grids that fail a test, unless all do.
func (d *Detector) keep(passes func(grid) bool) {
	if slices.ContainsFunc(d.grids, passes) {
		d.grids = slices.DeleteFunc(d.grids, func(g grid) bool { return !passes(g) })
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
		body = slices.Compact(body)
		if len(body) == 1 {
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
	dialect := wire.Dialect{Rows: g.rows, Cols: g.cols, Transpose: d.transpose}
	if g.ringed(d.first) {
		dialect.Walled, dialect.Wall = true, d.first.Cells[0]
	}
	return dialect
}
