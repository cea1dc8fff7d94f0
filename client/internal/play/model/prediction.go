package model

import (
	"time"

	"netsnake/game"
)

// A Prediction is the state of play where the player's snake runs ahead of the rest of
// the board. Either may have moved any distance since the last one, or not at all.
type Prediction struct {
	Update
	Body      []game.Point // of the player's snake, from its tail to its head
	Moves     int          // how many that snake has made in all; a correction can lower it
	RoomTicks int          // how many ticks the rest of the board has moved on
	Lag       int          // and how many it is still behind
	World     *World       // nil in the other modes

	Goal, BonusTicks int // see Game
	MinDelay         time.Duration
}

// ApplyPrediction is Apply for a Prediction. It leaves the roster's clock alone.
func (g *Game) ApplyPrediction(p Prediction) {
	moved := p.Moves - g.Trail.Moves
	if g.Shared {
		g.Room.World, g.Room.Lag = p.World, p.Lag
		g.Room.update(g.Board, p.Snakes, p.RoomTicks)
	}
	g.Goal, g.BonusTicks, g.MinDelay = p.Goal, p.BonusTicks, p.MinDelay
	g.Trail.lay(p)
	g.Elapsed = max(g.Elapsed+time.Duration(moved)*g.Delay, 0)
	g.replace(p.Update, moved > 0 || g.Watching)
}
