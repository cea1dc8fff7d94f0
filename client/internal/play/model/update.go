package model

import (
	"time"

	"netsnake/game"
)

// An Update is the state of play after a tick.
type Update struct {
	Board  Board
	Own    Snake
	Snakes [game.ArenaSnakes]Snake // by number, in a shared game
	Score  int
	Delay  time.Duration // until the next tick
	Ate    bool          // the player's snake has eaten since the last update
}

// Apply makes u the current state, and updates what follows from the change:
// the stage, the clocks, the trail and the remains of dead snakes.
func (g *Game) Apply(u Update) {
	moved := g.Stage != Waiting
	if g.Shared {
		g.Room.update(g.Board, u.Snakes, 1)
		g.Room.TimeLeft = max(g.Room.TimeLeft-g.Delay, 0)
		// A room also ticks while the player's snake waits.
		moved = g.Watching || g.Own.Length > 0 && g.Own.Head != u.Own.Head
	}
	u.Board.inferOrder(g.Board)
	g.Trail.update(g.Board, g.Own.Head, u)
	if moved {
		g.Elapsed += g.Delay
	}
	g.replace(u, moved)
}

func (g *Game) replace(u Update, moved bool) {
	if g.Stage == Waiting {
		g.Stage, g.Started, g.FirstDelay = Ready, true, u.Delay
	}
	if moved && g.Stage == Ready {
		g.Stage, g.Countdown = Moving, 0
	}
	if u.Ate {
		g.Meals++
	}
	g.Board, g.Own, g.Score, g.Delay = u.Board, u.Own, u.Score, u.Delay
}
