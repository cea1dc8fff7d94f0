package game

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// Step plays one tick. Unless a snake crashes, its cost does not depend on how
// long the snakes are. While no snake is playing it does nothing.
//
// All snakes move at once, and crashes are judged on the result. Of those that
// meet head-on, on one cell or by swapping cells, only one that was strictly
// the longest lives. Only survivors eat. A dying body still blocks on that
// tick, though not the snake that beat it head-on.
func (g *Game) Step() {
	if g.Over() {
		return
	}
	// Each stage ends for every snake before the next begins, and reads nothing
	// that it writes for another snake. So their order cannot matter.
	g.beginTick()
	g.aim()
	g.record(Event{Kind: EventStep})
	g.resolveHeadOns()
	g.findCrashes()
	g.applyCrashes()
	g.move()
	g.placeFood()
	g.placeBonus()
}

// playing yields the snakes that still take part.
func (g *Game) playing() iter.Seq[*snake] {
	return func(yield func(*snake) bool) {
		for i := range g.snakes {
			if s := &g.snakes[i]; s.fate == Playing && !yield(s) {
				return
			}
		}
	}
}

// moving yields those of them that are not held.
func (g *Game) moving() iter.Seq[*snake] {
	return func(yield func(*snake) bool) {
		for i := range g.snakes {
			if s := &g.snakes[i]; s.fate == Playing && s.held == 0 && !yield(s) {
				return
			}
		}
	}
}

// aim applies one queued turn, and finds where each head is going.
func (g *Game) aim() {
	for s := range g.moving() {
		if d, ok := s.turns.Pop(); ok {
			s.heading = d
			g.record(Event{Kind: EventTurn, Snake: int(s.number), Heading: d})
		}
		s.target = g.board.beside(s.head, s.heading)
	}
}

// resolveHeadOns settles the head-on collisions, and with them who eats.
func (g *Game) resolveHeadOns() {
	for s := range g.moving() {
		var longest *snake // of the rivals that it meets; a tie goes by position, so that numbers never matter
		for rival := range g.moving() {
			if s.meets(rival) && (longest == nil || rival.length > longest.length || rival.length == longest.length && rival.head < longest.head) {
				longest = rival
			}
		}
		if longest != nil && longest.length >= s.length {
			s.nextFate, s.killer = HeadOn, longest.number
		}
		s.ate = s.nextFate == Playing && s.target != noCell && slices.Contains(g.foods, s.target)
	}
}

// findCrashes finds the other crashes. It runs before anything moves, so a fatal move
// leaves a solo board as the player last saw it.
func (g *Game) findCrashes() {
	for s := range g.moving() {
		switch {
		case s.nextFate != Playing:
		case s.target == noCell:
			s.nextFate = HitWall
		case g.isBody(s.target) && !g.tailLeaves(s.target):
			if owner := g.owner(s.target); owner == s {
				s.nextFate = HitSelf
			} else if owner.held > 0 || !s.meets(owner) {
				s.nextFate, s.killer = HitRival, owner.number
			}
		}
	}
}

func (g *Game) isBody(c cell) bool {
	return g.board.isTaken(c) && !slices.Contains(g.foods, c) && !g.isBonus(c)
}

func (g *Game) tailLeaves(c cell) bool {
	for s := range g.moving() {
		if s.tail == c && !s.ate {
			return true
		}
	}
	return false
}

// owner returns the snake that has a body cell.
func (g *Game) owner(c cell) *snake {
	for s := range g.playing() {
		for part := range s.cells(&g.board) {
			if part == c {
				return s
			}
		}
	}
	panic("game: a taken cell is neither food nor snake")
}

// applyCrashes applies the deaths together.
func (g *Game) applyCrashes() {
	for s := range g.moving() {
		s.fate = s.nextFate
		if s.fate != Playing {
			g.record(Event{Kind: EventCrash, Snake: int(s.number)})
		}
		if !g.onBoard(s) {
			s.vanish(&g.board)
		}
	}
}

// move frees the cells of tails and eaten food, and then lets the heads in.
func (g *Game) move() {
	for s := range g.moving() {
		if g.collectBonus(s); s.ate {
			g.board.release(s.target)
			g.foods[slices.Index(g.foods, s.target)] = noCell
			g.delay = max(g.delay-mealSpeedUp, g.minDelay)
		} else {
			s.advanceTail(&g.board)
		}
	}
	for s := range g.moving() {
		s.advanceHead(&g.board, s.target)
		if int(s.length) == g.board.capacity() || s.ate && int(s.length-StartLength) == g.Goal() {
			s.fate = Won
		}
	}
}

// placeFood replaces missing food while there is room.
func (g *Game) placeFood() {
	for i, food := range g.foods {
		if food != noCell || g.replica {
			continue
		}
		if g.foods[i] = g.freeFoodCell(); g.foods[i] != noCell {
			g.board.take(g.foods[i])
			g.record(Event{Kind: EventFood, At: g.board.point(g.foods[i])})
		}
	}
}

// freeFoodCell returns noCell if there is none. On a plain board each is as likely as any other. On a
// Terrain the draw does not depend on the snake, so one seed gives everybody the same food: only
// if that cell is taken does it move on to the next.
func (g *Game) freeFoodCell() cell {
	dice, t := rand.New(&g.random), g.board.terrain
	if t == nil && g.board.free > 0 {
		return g.board.nthFree(dice.IntN(int(g.board.free)))
	}
	if t != nil {
		first := dice.IntN(len(t.fertile))
		for i := range t.fertile {
			if c := t.fertile[(first+i)%len(t.fertile)]; !g.board.isTaken(c) {
				return c
			}
		}
	}
	return noCell
}
