package game

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// Step plays one tick. Its cost does not depend on how long the snakes are.
// Once the game is over it does nothing.
func (g *Game) Step() {
	// Each stage ends for every snake before the next begins, so that all of
	// them move at once.
	g.aim()
	g.judge()
	g.move()
	g.feed()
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

// aim applies one queued turn, and finds where each head is going.
func (g *Game) aim() {
	for s := range g.playing() {
		if d, ok := s.turns.Pop(); ok {
			s.heading = d
		}
		s.target = g.board.beside(s.head, s.heading)
		s.ate = s.target != noCell && slices.Contains(g.foods, s.target)
	}
}

// judge finds the crashes. It runs before anything moves, so a fatal move
// leaves the board as the player last saw it.
func (g *Game) judge() {
	for s := range g.playing() {
		switch {
		case s.target == noCell:
			s.fate = HitWall
		case !s.ate && g.board.isTaken(s.target) && !g.tailLeaves(s.target):
			s.fate = HitSnake
		}
	}
}

func (g *Game) tailLeaves(c cell) bool {
	for s := range g.playing() {
		if s.tail == c && !s.ate {
			return true
		}
	}
	return false
}

// move frees the cells of tails and eaten food, and then lets the heads in.
func (g *Game) move() {
	for s := range g.playing() {
		if s.ate {
			g.board.release(s.target)
		} else {
			s.advanceTail(&g.board)
		}
	}
	for s := range g.playing() {
		s.advanceHead(&g.board, s.target)
	}
}

// feed replaces the food that was eaten, and speeds the game up.
func (g *Game) feed() {
	for s := range g.playing() {
		if !s.ate {
			continue
		}
		g.foods[slices.Index(g.foods, s.head)] = g.dropFood()
		g.delay = max(g.delay-mealSpeedUp, g.minDelay)
		if s.length == g.board.rows*g.board.cols {
			s.fate = Won
		}
	}
}

// dropFood takes a free cell, each as likely as any other. It returns noCell
// when there is none.
func (g *Game) dropFood() cell {
	if g.board.free == 0 {
		return noCell
	}
	c := g.board.nthFree(rand.New(&g.random).IntN(int(g.board.free)))
	g.board.take(c)
	return c
}
