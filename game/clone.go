package game

import (
	"math/rand/v2"
	"slices"
)

// Clone returns a copy of g that plays on exactly as g would, but does not record events.
func (g *Game) Clone() *Game {
	c := *g
	c.board.words, c.snakes, c.foods = slices.Clone(g.board.words), slices.Clone(g.snakes), slices.Clone(g.foods)
	for k := range c.snakes {
		c.snakes[k].links.ring = slices.Clone(c.snakes[k].links.ring)
	}
	if c.events = nil; g.quest != nil {
		c.quest = new(*g.quest)
	}
	return &c
}

// Replica returns a copy of what anybody who watches g may know. That leaves out
// the seed, and the turns that are queued.
//
// [Game.Apply] keeps a replica equal to g. It can also be turned and stepped, to
// predict. With no seed, it then places no food and spawns no snake.
func (g *Game) Replica() *Game {
	r := g.Clone()
	r.replica, r.random = true, rand.PCG{}
	for k := range r.snakes {
		r.DropTurns(k)
	}
	return r
}
