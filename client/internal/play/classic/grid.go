package classic

import (
	"cmp"
	"slices"

	"netsnake/wire"
)

// A grid is one way to cut a frame's cells into C's map[ROW][COL].
type grid struct{ rows, cols int }

func gridsOf(cells int) []grid {
	var grids []grid
	for rows := wire.MinSide; rows <= wire.MaxSide; rows++ {
		if cols := cells / rows; rows*cols == cells && cols >= wire.MinSide && cols <= wire.MaxSide {
			grids = append(grids, grid{rows, cols})
		}
	}
	return grids
}

func (g grid) solid(f wire.Frame, x, y int) bool {
	return x >= 0 && x < g.rows && y >= 0 && y < g.cols && wire.IsSolid(f.Cells[x*g.cols+y])
}

// fits reports whether the head is in range, and on a solid cell.
func (g grid) fits(f wire.Frame) bool { return g.solid(f, int(f.HeadX), int(f.HeadY)) }

// head returns the index of the head's cell in a frame that fits.
func (g grid) head(f wire.Frame) int { return int(f.HeadX)*g.cols + int(f.HeadY) }

// liesAlongX reports whether a snake at rest trails along the first index.
func (g grid) liesAlongX(f wire.Frame) bool {
	x, y := int(f.HeadX), int(f.HeadY)
	trails := func(dx, dy int) bool { return g.solid(f, x-dx, y-dy) && g.solid(f, x-2*dx, y-2*dy) }
	return trails(1, 0) && !trails(0, 1)
}

func (g grid) onRing(i int) bool {
	x, y := i/g.cols, i%g.cols
	return x == 0 || y == 0 || x == g.rows-1 || y == g.cols-1
}

// ringed reports whether the outer ring is all of one solid value.
func (g grid) ringed(f wire.Frame) bool {
	if !wire.IsSolid(f.Cells[0]) {
		return false
	}
	for i, value := range f.Cells {
		if g.onRing(i) && value != f.Cells[0] {
			return false
		}
	}
	return true
}

// likelihood counts pairs of adjacent solid cells: a wrong grid tears snakes
// and walls apart. It can also stack a wall into a block, so a whole ring
// counts for more than any number of pairs.
func (g grid) likelihood(f wire.Frame) int {
	pairs := 0
	for i := range f.Cells {
		x, y := i/g.cols, i%g.cols
		if g.solid(f, x, y) && g.solid(f, x+1, y) {
			pairs++
		}
		if g.solid(f, x, y) && g.solid(f, x, y+1) {
			pairs++
		}
	}
	if g.ringed(f) {
		pairs += 2 * len(f.Cells)
	}
	return pairs
}

// rank puts the likeliest grid first. Among equals it prefers the proportions
// of the default board.
func rank(grids []grid, f wire.Frame) {
	standard := wire.DefaultDialect()
	distortion := func(g grid) int {
		off := g.rows*standard.Cols - g.cols*standard.Rows
		return max(off, -off)
	}
	slices.SortFunc(grids, func(a, b grid) int {
		return cmp.Or(cmp.Compare(b.likelihood(f), a.likelihood(f)), cmp.Compare(distortion(a), distortion(b)))
	})
}
