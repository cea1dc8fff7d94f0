package world

import "netsnake/game"

const (
	// A shorter snake is worth nothing, so that feeding a friend new ones does not pay.
	leastWorthy = game.StartLength + 3

	// A rival who crashes into a snake earns it so many points for each cell, and half as much
	// again for each earlier rival of that life, up to maxStreak of them.
	pointsPerCell = 5
	maxStreak     = 2
)

// Feats are what one life has come to, besides its length.
type Feats struct {
	Meals    int
	Rivals   int // those that have crashed into it, and were worth points
	Bounty   int // the part of its score that is not for its length
	BestRank int // 0 until it has had one
}

// reward pays the snake into which another has crashed, if it has outlived that.
func (w *World) reward(victim *Entry) {
	killer := w.Alive(victim.Killer)
	if victim.Fate != game.HitRival && victim.Fate != game.HeadOn || killer == nil || victim.Length < leastWorthy {
		return
	}
	if killer.Team > 0 && killer.Standing > 0 { // two teammates can stand for ever
		return
	}
	killer.Bounty += victim.Length * pointsPerCell * (2 + min(killer.Rivals, maxStreak)) / 2
	killer.Rivals++
	w.describe(victim.Killer)
}
