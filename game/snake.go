package game

import (
	"iter"
	"strconv"
)

// A Snake is what a player may know of a snake after a tick.
type Snake struct {
	Head    Point
	Heading Direction
	Length  int
	Score   int  // 10 for each meal, and BonusScore for each bonus
	Held    int  // it makes its next move in this many ticks at the soonest; 0 unless it is held
	Killer  int  // the other snake's number, if its Fate is HitRival or HeadOn
	Ate     bool // on the latest tick
	Fate    Fate
}

// A Fate says whether a snake is still playing, and if not, why.
type Fate uint8

// The fates of a snake. Later versions may add others, none of which will mean
// that it is still playing.
const (
	Playing Fate = iota
	HitWall
	HitSelf
	HitRival // it ran into another snake's body
	HeadOn   // it met the head of one that was no shorter
	Won      // it filled the board, or reached the goal
	Absent   // it has yet to enter, or was removed
)

// Crashed reports whether the snake has hit something.
func (f Fate) Crashed() bool { return f != Playing && f != Won && f != Absent }

// String describes f to a person, as in "hit a wall". The wording may change.
func (f Fate) String() string {
	return name(f, []string{
		Playing: "playing", HitWall: "hit a wall", HitSelf: "hit itself", HitRival: "hit a rival", HeadOn: "hit a rival head-on",
		Won: "won", Absent: "absent",
	})
}

// name falls back on the number, for a value that has no name.
func name[T ~uint8](value T, names []string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return strconv.Itoa(int(value))
}

type snake struct {
	links          links
	head, tail     cell
	target         cell // where the head goes on this tick; noCell for a wall
	length, held   int16
	heading        Direction
	turns          Turns
	ate            bool
	fate           Fate
	nextFate       Fate // its fate once this tick has been judged
	number, killer uint8
}

// cells yields the body, tail first.
func (s *snake) cells(b *board) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for i, c := 0, s.tail; yield(c) && c != s.head; i++ {
			c = b.beside(c, s.links.at(i))
		}
	}
}

func (s *snake) vanish(b *board) {
	for c := range s.cells(b) {
		b.release(c)
	}
}

// meets reports whether two moving snakes collide head-on.
func (s *snake) meets(other *snake) bool {
	return s != other && s.target != noCell && (s.target == other.target || s.target == other.head && other.target == s.head)
}

func (s *snake) advanceHead(b *board, to cell) {
	s.links.push(s.heading)
	b.take(to)
	s.head = to
	s.length++
}

func (s *snake) advanceTail(b *board) {
	b.release(s.tail)
	s.tail = b.beside(s.tail, s.links.pop())
	s.length--
}
