package game

import "strconv"

// A Snake is what a player may know of a snake after a tick.
type Snake struct {
	Head    Point
	Heading Direction
	Length  int
	Score   int
	Ate     bool // on the latest tick
	Fate    Fate
}

// A Fate says whether a snake is still playing, and if not, why.
type Fate uint8

// The fates of a snake.
const (
	Playing Fate = iota
	HitWall
	HitSnake
	Won // it filled the board
)

func (f Fate) String() string {
	return name(f, []string{Playing: "playing", HitWall: "hit a wall", HitSnake: "hit a snake", Won: "won"})
}

// name falls back on the number, for a value that has no name.
func name[T ~uint8](value T, names []string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return strconv.Itoa(int(value))
}

type snake struct {
	head, tail cell
	target     cell // where the head goes on this tick; noCell for a wall
	length     int16
	heading    Direction
	turns      Turns
	ate        bool
	fate       Fate
}

// newSnake lays a snake on free cells, in a straight line from its tail.
func newSnake(b *board, tail cell, heading Direction) snake {
	s := snake{head: tail, tail: tail, length: 1, heading: heading}
	b.take(tail)
	for s.length < startLength {
		s.advanceHead(b, b.beside(s.head, heading))
	}
	return s
}

func (s *snake) advanceHead(b *board, to cell) {
	b.link(s.head, s.heading)
	b.take(to)
	s.head = to
	s.length++
}

func (s *snake) advanceTail(b *board) {
	b.release(s.tail)
	s.tail = b.follow(s.tail)
	s.length--
}
