package game

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"
)

// binaryVersion starts a marshalled game. docs/protocol-live.md has the format.
const binaryVersion = 1

// The bits of a marshalled game's flags.
const (
	flagWrap = 1 << iota
	flagReplica
	flagTerrain
	flagGrace
)

// MarshalBinary returns all of g's state, and never fails. Unless g is a
// [Game.Replica], that includes its random generator, which players must not see.
// A replica's leaves out its queued turns too. Equal games give equal bytes, and
// every later version will read them.
func (g *Game) MarshalBinary() ([]byte, error) {
	if g.replica {
		return g.AppendReplica(nil), nil
	}
	return g.random.AppendBinary(g.appendState(nil, false))
}

// AppendReplica appends what g.Replica().MarshalBinary() would return, without making the copy.
func (g *Game) AppendReplica(b []byte) []byte { return g.appendState(b, true) }

func (g *Game) appendState(b []byte, replica bool) []byte {
	flags := flag(g.grid.wrap, flagWrap) | flag(replica, flagReplica) | flag(g.grid.terrain != nil, flagTerrain) | flag(g.hasGrace, flagGrace)
	b = appendNumbers(b, binaryVersion, int64(g.grid.rows), int64(g.grid.cols), flags, int64(g.tick), int64(g.delay), int64(g.minDelay))
	if t := g.grid.terrain; t != nil {
		b = t.append(b)
	}
	b = appendNumbers(b, int64(len(g.snakes)))
	for _, s := range g.snakes {
		if replica {
			s.turns = Turns{}
		}
		b = g.appendSnake(b, &s)
		if g.hasGrace {
			b = s.grace.append(b)
		}
	}
	b = appendNumbers(b, int64(len(g.foods)))
	for _, food := range g.foods {
		b = appendNumbers(b, int64(food-noCell))
	}
	if q := g.quest; q != nil {
		b = appendNumbers(b, int64(q.goal), flag(q.hasBonuses, 1), int64(q.collected), int64(q.bonus-noCell), int64(q.bonusTicks))
	}
	return b
}

func (g *Game) appendSnake(b []byte, s *SnakeState) []byte {
	b = appendNumbers(b, int64(s.fate), int64(s.heading), int64(s.length), int64(s.frozen), flag(s.ate, 1), int64(s.killer), int64(s.turns.n))
	for _, d := range s.turns.queue[:s.turns.n] {
		b = appendNumbers(b, int64(d))
	}
	if !g.onBoard(s) {
		return appendNumbers(b, int64(g.grid.cellAt(s.head.point())))
	}
	b = appendNumbers(b, int64(g.grid.cellAt(s.tail.point())))
	for i := range int(s.links.len) { // four to a byte
		if i%4 == 0 {
			b = append(b, 0)
		}
		b[len(b)-1] |= byte(s.links.at(i)) << (i % 4 * 2)
	}
	return b
}

func (g *Grace) append(b []byte) []byte {
	return appendNumbers(append(append(b, g.Lag, g.Standing, g.Stands), g.Taken[:]...), int64(g.Team))
}

func appendNumbers(b []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		b = binary.AppendUvarint(b, uint64(n))
	}
	return b
}

func flag(set bool, bit int64) int64 {
	if set {
		return bit
	}
	return 0
}

// UnmarshalBinary makes g the game that data holds. It checks data, which may come
// from a stranger, and changes nothing if it fails. Like a clone, g then records no events.
func (g *Game) UnmarshalBinary(data []byte) error {
	r := reader{data: data}
	read := r.game()
	if r.err != nil {
		return fmt.Errorf("cannot read a game: %w", r.err)
	}
	*g = *read
	return nil
}

// A reader keeps its first error. From then on every number is the least allowed.
type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) number64(name string, least, most int64) int64 {
	n, size := binary.Uvarint(r.data)
	switch {
	case size <= 0:
		r.fail(fmt.Errorf("its %s is missing", name))
	case n < uint64(least) || n > uint64(most):
		r.fail(fmt.Errorf("its %s is %d, and must be %d to %d", name, n, least, most))
	case r.err == nil:
		r.data = r.data[size:]
		return int64(n)
	}
	return least
}

func (r *reader) number(name string, least, most int) int {
	return int(r.number64(name, int64(least), int64(most)))
}

func (r *reader) game() *Game {
	r.number("version", binaryVersion, binaryVersion)
	rows, cols := r.number("height", MinSide, MaxSide), r.number("width", MinSide, MaxSide)
	flags := r.number("flags", 0, flagWrap|flagReplica|flagTerrain|flagGrace)
	g := &Game{grid: newGrid(rows, cols), replica: flags&flagReplica != 0, tick: uint32(r.number64("tick", 0, math.MaxUint32))}
	g.grid.wrap, g.hasGrace = flags&flagWrap != 0, flags&flagGrace != 0
	g.delay = time.Duration(r.number64("delay", 1, math.MaxInt64))
	g.minDelay = time.Duration(r.number64("minimum delay", 1, int64(g.delay)))
	if flags&flagTerrain != 0 {
		g.grid.terrain = r.terrain(rows, cols)
	}

	g.setSnakes(make([]SnakeState, r.number("number of snakes", 1, ArenaSnakes)))
	for k := range g.snakes {
		r.snake(g, k)
		if g.hasGrace {
			g.snakes[k].grace = r.grace()
		}
	}
	g.foods = make([]cell, r.number("number of foods", 1, arenaFoods))
	for i := range g.foods {
		g.foods[i] = cell(r.number("food", 0, rows*cols)) + noCell
		if g.foods[i] != noCell {
			r.take(&g.grid, g.foods[i])
		}
	}
	if g.grid.terrain != nil && len(g.snakes) == 1 {
		g.quest = r.quest(&g.grid)
	}
	switch {
	case !g.replica:
		r.fail(g.random.UnmarshalBinary(r.data))
	case len(r.data) > 0:
		r.fail(errors.New("bytes follow its end"))
	}
	return g
}

func (r *reader) snake(g *Game, k int) {
	s, cells := &g.snakes[k], int(g.grid.rows*g.grid.cols)
	s.fate = Fate(r.number("fate", 0, int(Absent)))
	s.heading = Direction(r.number("heading", 0, int(Right)))
	shortest := StartLength
	switch {
	case s.fate == Absent:
		shortest = 0
	case s.fate == Won && g.grid.terrain == nil:
		shortest = cells
	}
	s.length = int16(r.number("length", shortest, cells))
	s.frozen = int16(r.number("freeze", 0, math.MaxInt16))
	s.ate = r.number("ate flag", 0, 1) == 1
	s.killer = uint16(r.number("killer", 0, len(g.snakes)-1))
	for range r.number("number of turns", 0, MaxTurns) {
		if !s.turns.Push(s.heading, Direction(r.number("turn", 0, int(Right)))) {
			r.fail(errors.New("a queued turn is no turn"))
		}
	}
	s.head = pack(g.grid.point(cell(r.number("snake's cell", 0, cells-1))))
	if g.onBoard(s) {
		r.body(g, k)
	}
}

func (r *reader) grace() (g Grace) {
	g.Lag = uint8(r.number("lag", 0, MaxLag))
	g.Standing = uint8(r.number("stand", 0, MaxLag))
	g.Stands = uint8(r.number("number of stands", 0, maxStands))
	for i := range g.Taken {
		g.Taken[i] = uint8(r.number("count of new cells", 0, StartLength))
	}
	g.Team = uint8(r.number("team", 0, math.MaxUint8))
	return g
}

// body lays a snake on the board. Its head starts on the tail's cell, and follows the links.
func (r *reader) body(g *Game, k int) {
	s := &g.snakes[k]
	count := int(s.length) - 1
	size := (count + 3) / 4
	if len(r.data) < size {
		r.fail(errors.New("a snake is cut short"))
	}
	s.tail = s.head
	c := g.grid.cellAt(s.tail.point())
	for i := 0; r.take(&g.grid, c); i++ {
		s.head = pack(g.grid.point(c))
		if g.owners != nil {
			(*g.owners)[c] = uint8(k)
		}
		if i == count {
			break
		}
		d := Direction(r.data[i/4] >> (i % 4 * 2) & 3)
		s.links.push(d)
		c = g.grid.beside(c, d)
	}
	r.data = r.data[min(size, len(r.data)):]
}

// take reports whether all is well so far.
func (r *reader) take(b *grid, c cell) bool {
	if c == noCell || b.isTaken(c) || !b.isOpen(b.point(c)) {
		r.fail(errors.New("a snake or food lies in a wall or on another"))
		return false
	}
	b.take(c)
	return r.err == nil
}
