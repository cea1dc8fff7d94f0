package game

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// Step plays one tick with [Step], and then replaces the food that was eaten. While no snake is playing it does nothing.
func (g *Game) Step() {
	if g.Over() {
		return
	}
	g.tick++
	Step(g.board(), g.snakes)
	g.recordStep()
	for k := range g.snakes {
		g.afterMove(&g.snakes[k])
	}
	g.placeFood()
	g.placeBonus()
}

func (g *Game) afterMove(s *SnakeState) {
	switch {
	case !s.moving:
	case s.fate == Playing:
		g.ageBonus()
		if int(s.length) == g.grid.capacity() || s.ate && int(s.length-StartLength) == g.Goal() {
			s.fate = Won
		}
	case g.onBoard(s): // a fatal move leaves a solo board as the player last saw it
		for p := range s.Body(g.board()) {
			g.board().Occupy(p, 0)
		}
	}
}

// playing yields the snakes that still take part.
func (g *Game) playing() iter.Seq[*SnakeState] {
	return func(yield func(*SnakeState) bool) {
		for i := range g.snakes {
			if s := &g.snakes[i]; s.fate == Playing && !yield(s) {
				return
			}
		}
	}
}

// A gameBoard is a Game as a Board.
type gameBoard Game

func (g *Game) board() *gameBoard { return (*gameBoard)(g) }

func (b *gameBoard) Next(p Point, d Direction) (Point, bool) { return b.grid.next(p, d) }

func (b *gameBoard) Owner(p Point) int {
	c := b.grid.cellAt(p)
	switch {
	case !b.grid.isTaken(c) || slices.Contains(b.foods, c) || b.quest.isBonus(c):
		return NoSnake
	case b.owners == nil:
		return 0
	}
	return int((*b.owners)[c])
}

func (b *gameBoard) HasFood(p Point) bool { return slices.Contains(b.foods, b.grid.cellAt(p)) }

func (b *gameBoard) Occupy(p Point, k int) {
	c := b.grid.cellAt(p)
	switch food := slices.Index(b.foods, c); {
	case food >= 0:
		b.foods[food] = noCell
		b.delay = max(b.delay-mealSpeedUp, b.minDelay)
	case b.quest.isBonus(c):
		b.quest.collectBonus()
	default:
		b.grid.take(c)
	}
	if b.owners != nil {
		(*b.owners)[c] = uint8(k)
	}
}

func (b *gameBoard) Vacate(p Point) { b.grid.release(b.grid.cellAt(p)) }

// placeFood replaces missing food while there is room.
func (g *Game) placeFood() {
	for i, food := range g.foods {
		if food != noCell || g.replica {
			continue
		}
		if c := g.freeFoodCell(); c != noCell {
			g.foods[i] = c
			g.grid.take(c)
			g.record(Event{Kind: EventFood, At: g.grid.point(c)})
		}
	}
}

// freeFoodCell returns noCell if there is none. On a plain board each is as likely as any other. On a
// Terrain the draw does not depend on the snake, so one seed gives everybody the same food: only
// if that cell is taken does it move on to the next.
func (g *Game) freeFoodCell() cell {
	dice, t := rand.New(&g.random), g.grid.terrain
	if t == nil && g.grid.free > 0 {
		return g.grid.nthFree(dice.IntN(int(g.grid.free)))
	}
	if t != nil {
		first := dice.IntN(len(t.fertile))
		for i := range t.fertile {
			if c := t.fertile[(first+i)%len(t.fertile)]; !g.grid.isTaken(c) {
				return c
			}
		}
	}
	return noCell
}
