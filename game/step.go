package game

import "iter"

// NoSnake stands where there is no snake's number.
const NoSnake = -1

// runway is how many clear cells a new snake has ahead of it.
const runway = 5

// A Board is the cells on which [Step] moves snakes. It only keeps records, and decides nothing.
type Board interface {
	// Next returns the cell that is one step from p. It is not ok if a wall is in the way.
	Next(p Point, d Direction) (to Point, ok bool)

	// Owner returns the number of the snake that lies on p, or NoSnake.
	Owner(p Point) int

	HasFood(p Point) bool

	// Occupy gives p to snake k. Any food there is gone.
	Occupy(p Point, k int)

	// Vacate frees a cell that a snake has left.
	Vacate(p Point)
}

// Step plays one tick by the rules of every mode. A snake's number is its index. Unless a snake
// crashes, the cost for each depends neither on its length nor on how many others there are.
//
// All snakes move at once, and crashes are judged on the result. Of those that
// meet head-on, on one cell or by swapping cells, only one that was strictly
// the longest lives. Only survivors eat. A dying body still blocks on that
// tick, though not the snake that beat it head-on. A snake whose player is far away has [Grace].
// Those that dash then move again, by the same rules, so no cell is jumped over.
func Step(b Board, snakes []SnakeState) { StepWith(nil, b, snakes) }

// A ForEach calls work once with each number under n, and returns when all is done.
// The calls may come in any order, and from several goroutines at once.
type ForEach func(n int, work func(i int))

// StepWith is [Step] for thousands of snakes. It leaves its two slowest stages to forEach, unless that is nil.
// So b may be read by several goroutines at once.
func StepWith(forEach ForEach, b Board, snakes []SnakeState) {
	// Each stage ends for every snake before the next begins, and reads nothing
	// that it writes for another snake. So their order cannot matter.
	t := tick{b, snakes, forEach}
	t.countDown()
	t.turn()
	t.move()
	if t.startSecondMove() {
		t.move()
	}
	for k := range snakes {
		snakes[k].grace.noteTick(snakes[k].moves)
	}
}

// move takes each snake that is moving one cell on.
func (t tick) move() {
	t.aim()
	t.judge()
	for t.spare() {
		t.judge()
	}
	t.vacate()
	t.advance()
}

// A tick has the stages of Step.
type tick struct {
	board   Board
	snakes  []SnakeState
	forEach ForEach
}

// moving yields the snakes that are due to move on this tick, including any that it has found to crash.
func (t tick) moving() iter.Seq2[int, *SnakeState] {
	return func(yield func(int, *SnakeState) bool) {
		for k := range t.snakes {
			if s := &t.snakes[k]; s.moving && !yield(k, s) {
				return
			}
		}
	}
}

// countDown forgets the last tick, and finds the snakes that no longer stand, and are no longer frozen.
func (t tick) countDown() {
	for k := range t.snakes {
		s := &t.snakes[k]
		s.moving, s.turned, s.balked, s.moves = false, false, false, 0
		if s.fate != Playing {
			continue
		}
		if s.frozen > 1 || s.frozen == 1 && (s.turns.n > 0 || t.hasRunway(s)) {
			s.frozen--
		}
		if s.grace.Standing > 0 {
			s.grace.Standing--
		}
		if s.dash > 0 {
			s.dash--
		}
		s.moving, s.ate = s.frozen == 0 && s.grace.Standing == 0, false
	}
}

// hasRunway reports whether no body lies close ahead of s. A wall does not count.
func (t tick) hasRunway(s *SnakeState) bool {
	p := s.head.point()
	for range runway {
		next, ok := t.board.Next(p, s.heading)
		if !ok {
			break
		}
		if t.board.Owner(next) != NoSnake {
			return false
		}
		p = next
	}
	return true
}

// turn applies one queued turn.
func (t tick) turn() {
	for _, s := range t.moving() {
		if d, ok := s.turns.Pop(); ok {
			s.heading, s.turn, s.turned = d, d, true
		}
	}
}

// aim finds where each head is going.
func (t tick) aim() {
	for _, s := range t.moving() {
		target, ok := t.board.Next(s.head.point(), s.heading)
		s.target = pack(target)
		if !ok {
			s.fate = HitWall
		}
	}
}

// judge finds every crash but those into walls, which aim has found. It runs before anything moves.
// Snakes may be judged side by side, so neither stage may read a rival's fate.
func (t tick) judge() {
	if t.forEach != nil {
		t.forEach(len(t.snakes), t.resolveHeadOn)
		t.forEach(len(t.snakes), t.findCrash)
		return
	}
	for k := range t.snakes { // a ForEach would make every small game allocate on every tick
		t.resolveHeadOn(k)
	}
	for k := range t.snakes {
		t.findCrash(k)
	}
}

// resolveHeadOn settles whether snake k loses a head-on collision, and so whether it eats. It changes nothing else.
func (t tick) resolveHeadOn(k int) {
	s := &t.snakes[k]
	if !s.moving || s.fate == HitWall {
		return
	}
	if rival := t.longestMet(s); rival != NoSnake && t.snakes[rival].length >= s.length {
		s.fate, s.killer, s.ate = HeadOn, uint16(rival), false
	} else {
		s.fate, s.killer, s.ate = Playing, 0, t.board.HasFood(s.target.point())
	}
}

// longestMet returns the longest of the rivals that s meets head-on, or NoSnake. Such
// a rival's head is on the cell that s is going to, or beside it.
func (t tick) longestMet(s *SnakeState) int {
	longest := NoSnake
	if len(t.snakes) == 1 {
		return longest
	}
	consider := func(p Point) {
		k := t.board.Owner(p)
		if k != NoSnake && s.meets(&t.snakes[k]) && (longest == NoSnake || t.snakes[k].outranks(&t.snakes[longest])) {
			longest = k
		}
	}
	consider(s.target.point())
	for _, d := range [...]Direction{s.heading, (s.heading + 1) % Directions, (s.heading + 3) % Directions} { // its own head is behind
		if p, ok := t.board.Next(s.target.point(), d); ok {
			consider(p)
		}
	}
	return longest
}

// findCrash finds whether the head of snake k runs into a body. It changes nothing else.
func (t tick) findCrash(k int) {
	s := &t.snakes[k]
	if !s.moving || s.fate != Playing {
		return
	}
	hit := t.board.Owner(s.target.point())
	if hit == NoSnake {
		return
	}
	switch owner := &t.snakes[hit]; {
	case owner.moving && !owner.ate && owner.tail == s.target: // the tail leaves in time
	case owner == s:
		s.fate = HitSelf
	case !s.meets(owner):
		s.fate, s.killer = HitRival, uint16(hit)
	}
}

// vacate frees the cells of crashed snakes, and of tails that move on.
func (t tick) vacate() {
	for _, s := range t.moving() {
		switch {
		case s.fate != Playing:
			s.vanish(t.board)
		case !s.ate:
			t.board.Vacate(s.tail.point())
		}
	}
}

// advance moves the survivors.
func (t tick) advance() {
	for k, s := range t.moving() {
		if s.fate != Playing {
			continue
		}
		s.extend(t.board, k, s.target.point())
		if !s.ate {
			s.shorten(t.board)
		}
		s.grace.Stands = 0
		s.moves++
	}
}
