package game

import (
	"iter"
	"math"
)

// A SnakeState is all that [Step] keeps of one snake. It is for those who bring a [Board] of their
// own: a [Game] has its snakes inside it. It comes from [AbsentSnake], and is copied with [SnakeState.Clone].
type SnakeState struct {
	links          links
	head, tail     packedPoint
	target         packedPoint // where the head goes on this tick
	length, frozen int16
	killer         uint16
	heading        Direction
	turns          Turns
	fate           Fate
	grace          Grace
	dash           uint8

	// These are about the latest tick.
	turn                Direction // if it has turned
	moves               uint8     // how many cells its head has taken
	moving, turned, ate bool
	balked              bool // it was due to move, and began to stand
}

// A packedPoint is a Point in a quarter of the memory.
type packedPoint struct{ row, col int16 }

func pack(p Point) packedPoint { return packedPoint{int16(p.Row), int16(p.Col)} }

func (p packedPoint) point() Point { return Point{Row: int(p.row), Col: int(p.col)} }

// AbsentSnake returns a snake that has yet to be placed.
func AbsentSnake() SnakeState { return SnakeState{fate: Absent} }

// Clone returns a copy that shares nothing with s.
func (s *SnakeState) Clone() SnakeState {
	clone := *s
	clone.links = s.links.clone()
	return clone
}

// Place makes s a new snake with the number k. It lies on free cells, from its tail along a path, and faces the way that this ends.
func (s *SnakeState) Place(b Board, k int, tail Point, path ...Direction) {
	*s = SnakeState{head: pack(tail), tail: pack(tail), length: 1}
	b.Occupy(tail, k)
	for _, d := range path {
		to, _ := b.Next(s.head.point(), d)
		s.heading = d
		s.extend(b, k, to)
	}
	s.grace.Taken[0] = StartLength
}

// Snake describes s, with the score of its meals. One that crashed is described as it
// was before the fatal move, but with that move's heading.
func (s *SnakeState) Snake() Snake {
	return Snake{
		Head:     s.head.point(),
		Heading:  s.heading,
		Length:   int(s.length),
		Score:    max(int(s.length-StartLength), 0) * MealScore,
		Frozen:   int(s.frozen),
		Lag:      int(s.grace.Lag),
		Standing: int(s.grace.Standing),
		Balked:   s.balked,
		Dash:     int(s.dash),
		Killer:   int(s.killer),
		Ate:      s.ate,
		Fate:     s.fate,
	}
}

// Body yields the cells on which s lies, or last lay, from its tail to its head.
func (s *SnakeState) Body(b Board) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		p := s.tail.point()
		for i := 0; yield(p) && i < int(s.links.len); i++ {
			p, _ = b.Next(p, s.links.at(i))
		}
	}
}

// Moves returns how many cells s has moved on the latest tick.
func (s *SnakeState) Moves() int { return int(s.moves) }

// Turn queues a turn, and reports whether it was accepted. [Turns.Push] says which
// ones are not, nor is any for a snake that is not playing.
func (s *SnakeState) Turn(d Direction) bool { return s.fate == Playing && s.turns.Push(s.heading, d) }

// Turns returns a copy of those that are queued.
func (s *SnakeState) Turns() Turns { return s.turns }

// Freeze keeps s still, and solid, for so many ticks. Its turns queue
// meanwhile. If it has none, it then waits until 5 cells ahead are clear.
func (s *SnakeState) Freeze(ticks int) {
	s.frozen = int16(min(max(ticks, 0), math.MaxInt16-1) + 1) // it moves on the tick that brings this to 0
}

// DropTail makes a snake that is playing one cell shorter.
func (s *SnakeState) DropTail(b Board) {
	b.Vacate(s.tail.point())
	s.shorten(b)
}

// Remove takes s off the board and makes it [Absent]. It reports false if s was not playing.
func (s *SnakeState) Remove(b Board) bool {
	if s.fate != Playing {
		return false
	}
	s.vanish(b)
	s.fate = Absent
	return true
}

func (s *SnakeState) vanish(b Board) {
	for p := range s.Body(b) {
		b.Vacate(p)
	}
}

// extend adds a cell at the head.
func (s *SnakeState) extend(b Board, k int, to Point) {
	b.Occupy(to, k)
	s.links.push(s.heading)
	s.head = pack(to)
	s.length++
}

// shorten gives up the tail's cell, which has been vacated.
func (s *SnakeState) shorten(b Board) {
	next, _ := b.Next(s.tail.point(), s.links.pop())
	s.tail = pack(next)
	s.length--
}

// meets reports whether s and a rival go to one cell, or swap cells. s must not be going into a wall.
func (s *SnakeState) meets(rival *SnakeState) bool {
	if rival == s || !rival.moving {
		return false
	}
	return s.target == rival.target || s.target == rival.head && rival.target == s.head
}

// outranks reports whether s is the longer. A tie goes by position, so that numbers never matter.
func (s *SnakeState) outranks(other *SnakeState) bool {
	switch {
	case s.length != other.length:
		return s.length > other.length
	case s.head.row != other.head.row:
		return s.head.row < other.head.row
	}
	return s.head.col < other.head.col
}
