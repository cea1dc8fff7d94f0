package game

// A Direction is a way across the screen.
type Direction uint8

// The directions, in the order of the keys W, A, S and D.
const (
	Up Direction = iota
	Left
	Down
	Right
)

// Directions is how many there are, for use in a range.
const Directions = Right + 1

// String returns "up", "left", "down" or "right".
func (d Direction) String() string {
	return name(d, []string{Up: "up", Left: "left", Down: "down", Right: "right"})
}

// Opposite returns the way back.
func (d Direction) Opposite() Direction { return (d + 2) % Directions }

// steps is a table because a switch would be mispredicted at every bend of a body. A value that is no direction goes nowhere.
var steps = [256]struct{ rows, cols int8 }{Up: {rows: -1}, Left: {cols: -1}, Down: {rows: 1}, Right: {cols: 1}}

// Step returns the point next to p in direction d, on the board or not.
func (p Point) Step(d Direction) Point {
	return Point{Row: p.Row + int(steps[d].rows), Col: p.Col + int(steps[d].cols)}
}

// Distance returns the fewest steps from p to q, without wrapping round.
func (p Point) Distance(q Point) int {
	return max(p.Row-q.Row, q.Row-p.Row) + max(p.Col-q.Col, q.Col-p.Col)
}

// Towards returns the direction of a point that is next to p.
func (p Point) Towards(q Point) Direction {
	switch {
	case q.Row < p.Row:
		return Up
	case q.Row > p.Row:
		return Down
	case q.Col < p.Col:
		return Left
	}
	return Right
}

// Path returns the way from each cell of a body that does not wrap round to the next.
func Path(body []Point) []Direction {
	path := make([]Direction, len(body)-1)
	for i := range path {
		path[i] = body[i].Towards(body[i+1])
	}
	return path
}
