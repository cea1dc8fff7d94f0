package bot

import (
	"slices"

	"netsnake/game"
)

// A Tour is the autopilot of a solo game with no walls, which it fills. It follows a closed tour of the
// board. A snake that lies in the tour's order can never shut itself in, so it takes only those
// short cuts that keep that order, and leave room to grow. The zero value is ready for use.
type Tour struct {
	rows, cols int
	place      []int // of each cell in the tour
	length     int   // of the tour
}

// Steer returns the way to go.
func (t *Tour) Steer(b Board, v View) game.Direction {
	if t.rows != v.Rows || t.cols != v.Cols {
		t.rows, t.cols = v.Rows, v.Cols
		t.place, t.length = newTour(v.Rows, v.Cols)
	}
	from := t.place[v.index(v.Own.Head)]
	ahead := func(cells ...game.Point) int { // how far along the tour the nearest of them is
		nearest := t.length
		for _, p := range cells {
			steps := t.place[v.index(p)] - from
			if steps <= 0 {
				steps += t.length
			}
			nearest = min(nearest, steps)
		}
		return nearest
	}

	// The cells that a short cut skips come free only when the tail has passed
	// them. Until then, the snake may eat into the room that is left ahead.
	food, room := ahead(v.Food...), ahead(v.Body...)-v.Own.Length/2-3
	best, longest := v.Own.Heading, 0
	for d := range game.Directions {
		to, ok := v.next(v.Own.Head, d)
		if !ok {
			continue
		}
		steps, free, eats := ahead(to), !b.Blocked(to), slices.Contains(v.Food, to)
		onTour := steps == 1 && (free || d != (v.Own.Heading+2)%game.Directions) // if that is the tail, it is leaving
		shortCut := free && steps <= room && (steps < food || eats)
		if (onTour || shortCut) && (steps > longest || steps == longest && eats) {
			best, longest = d, steps
		}
	}
	if longest == 0 { // it lies against the tour, as it may at the start
		best, _ = lookAhead(b, &v, 0, false)
	}
	return best
}

// newTour numbers the cells of a board, row by row, in the order of a closed
// tour: to and fro across all columns but the first, and back up that one.
//
// With an odd number of cells there is no such tour. The last two rows are then
// taken in zigzags, and the bottom right corner shares its number with the cell
// diagonally inside it, so that each lap can visit either.
func newTour(rows, cols int) (place []int, length int) {
	place = make([]int, rows*cols)
	index := func(row, col int) int { return row*cols + col }
	height, width := rows, cols
	if rows%2 == 1 && cols%2 == 0 {
		height, width = cols, rows
		index = func(row, col int) int { return col*cols + row }
	}
	visit := func(row, col int) {
		place[index(row, col)] = length
		length++
	}

	straight := height - height%2*2
	for row := range straight {
		for i := 1; i < width; i++ {
			visit(row, []int{i, width - i}[row%2])
		}
	}
	if straight < height {
		upper, lower := height-2, height-1
		visit(upper, width-1)
		place[index(lower, width-1)] = length
		for col := width - 2; col > 0; col-- {
			visit([]int{lower, upper}[col%2], col)
			visit([]int{upper, lower}[col%2], col)
		}
	}
	for row := height - 1; row >= 0; row-- {
		visit(row, 0)
	}
	return place, length
}
