package game

import (
	"math/rand/v2"
	"slices"
)

// Clone returns a copy of g that plays on exactly as g would, but does not record events.
func (g *Game) Clone() *Game {
	c := *g
	c.events = nil
	c.grid.words = slices.Clone(g.grid.words)
	c.foods = slices.Clone(g.foods)
	c.snakes = make([]SnakeState, len(g.snakes))
	for k := range c.snakes {
		c.snakes[k] = g.snakes[k].Clone()
	}
	if g.owners != nil {
		c.owners = new(slices.Clone(*g.owners))
	}
	if g.quest != nil {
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
