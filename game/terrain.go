package game

import (
	"errors"
	"slices"

	"netsnake/game/i18n"
)

// A Terrain is a board with walls on it, and a place to start. Its edges wrap round wherever
// they are open. It never changes, so any number of games can share one.
type Terrain struct {
	walls grid
	start cell

	firstTail cell   // of a solo snake
	fertile   []cell // where food may land: a snake can get there from the start, and away again
	lanes     []lane // where a snake of a shared game may start
}

// A lane is laneLength fertile cells in a row.
type lane struct {
	tail    Point
	heading Direction
}

// NewTerrain returns a Terrain on which a solo snake starts heading right. Its head is on start,
// or a cell or two further if there is no room behind. It fails if a side is out of range,
// or if that snake could not play.
func NewTerrain(rows, cols int, isWall func(Point) bool, start Point) (*Terrain, error) {
	if err := checkSides(rows, cols); err != nil {
		return nil, err
	}
	t := &Terrain{walls: newGrid(rows, cols)}
	t.walls.wrap = true
	for c := range cell(rows * cols) {
		if isWall(t.walls.point(c)) {
			t.walls.take(c)
		}
	}
	tail := start
	for start.Col-tail.Col < StartLength-1 && t.isOpen(tail.Step(Left)) {
		tail = tail.Step(Left)
	}
	if !t.isOpen(start) || !inRow(tail, Right, StartLength+1, t.isOpen) {
		return nil, i18n.Errorf("the start needs %d free cells in a row, with at least one to its right", StartLength+1)
	}
	t.start, t.firstTail = t.walls.cellAt(start), t.walls.cellAt(tail)
	t.findFertile()
	if len(t.fertile) <= StartLength {
		return nil, errors.New("every way from the start is a dead end")
	}
	t.findLanes()
	return t, nil
}

func (t *Terrain) isOpen(p Point) bool { return t.walls.holds(p) && !t.Wall(p) }

// inRow reports whether so many cells from p on all pass a test.
func inRow(p Point, d Direction, cells int, passes func(Point) bool) bool {
	for ; cells > 0 && passes(p); cells-- {
		p = p.Step(d)
	}
	return cells == 0
}

// findFertile takes the cells that can be reached, and trims their dead ends away.
func (t *Terrain) findFertile() {
	distances := t.Distances(t.Start())
	exits := func(c cell) (found []cell) {
		for d := range Directions {
			if next := t.walls.beside(c, d); distances[next] >= 0 {
				found = append(found, next)
			}
		}
		return found
	}
	for c := range cell(len(distances)) {
		for end := []cell{c}; len(end) == 1 && distances[end[0]] >= 0 && len(exits(end[0])) < 2; end = exits(end[0]) {
			distances[end[0]] = -1
		}
	}
	for c, distance := range distances {
		if distance >= 0 {
			t.fertile = append(t.fertile, cell(c))
		}
	}
}

func (t *Terrain) findLanes() {
	for _, c := range t.fertile {
		for _, heading := range [...]Direction{Right, Left} {
			if tail := t.walls.point(c); inRow(tail, heading, laneLength, t.Fertile) {
				t.lanes = append(t.lanes, lane{tail, heading})
			}
		}
	}
}

// Size returns the height and width, with any wall round the edge.
func (t *Terrain) Size() (rows, cols int) { return int(t.walls.rows), int(t.walls.cols) }

// Start returns the start that it was made with.
func (t *Terrain) Start() Point { return t.walls.point(t.start) }

// Wall reports whether p is on the board and a wall.
func (t *Terrain) Wall(p Point) bool { return t.walls.holds(p) && t.walls.isTaken(t.walls.cellAt(p)) }

// Fertile reports whether food may land on p. It never does where a snake could not get, or in a dead end.
func (t *Terrain) Fertile(p Point) bool {
	_, found := slices.BinarySearch(t.fertile, t.walls.cellAt(p))
	return found && t.walls.holds(p)
}

// Wrap brings any point onto the board, as the edges do.
func (t *Terrain) Wrap(p Point) Point {
	rows, cols := t.Size()
	return Point{Row: (p.Row%rows + rows) % rows, Col: (p.Col%cols + cols) % cols}
}

// Distances returns, row by row, the fewest steps round the walls from the nearest of some points
// on the board to each cell. That is -1 where there is no way.
func (t *Terrain) Distances(from ...Point) []int {
	distances, queue := slices.Repeat([]int{-1}, int(t.walls.rows)*int(t.walls.cols)), []cell{}
	for _, p := range from {
		distances[t.walls.cellAt(p)], queue = 0, append(queue, t.walls.cellAt(p))
	}
	for i := 0; i < len(queue); i++ {
		for d := range Directions {
			if next := t.walls.beside(queue[i], d); distances[next] < 0 && !t.walls.isTaken(next) {
				distances[next], queue = distances[queue[i]]+1, append(queue, next)
			}
		}
	}
	return distances
}

// duelLanes returns the lane nearest to the start, and that nearest to a half-turn of it which is on another row.
func (t *Terrain) duelLanes() (first, second lane, ok bool) {
	nearest := func(want lane, notOnRow int) (best lane, found bool) {
		cost := func(l lane) int {
			if l.heading != want.heading {
				return l.tail.Distance(want.tail) + laneLength
			}
			return l.tail.Distance(want.tail)
		}
		for _, l := range t.lanes {
			if l.tail.Row != notOnRow && (!found || cost(l) < cost(best)) {
				best, found = l, true
			}
		}
		return best, found
	}
	rows, cols := t.Size()
	first, _ = nearest(lane{t.walls.point(t.firstTail), Right}, -1)
	second, ok = nearest(lane{Point{Row: rows - 1 - first.tail.Row, Col: cols - 1 - first.tail.Col}, first.heading.Opposite()}, first.tail.Row)
	return first, second, ok
}
