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

// Step returns the point next to p in direction d, on the board or not.
func (p Point) Step(d Direction) Point {
	switch d {
	case Up:
		p.Row--
	case Left:
		p.Col--
	case Down:
		p.Row++
	case Right:
		p.Col++
	}
	return p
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
