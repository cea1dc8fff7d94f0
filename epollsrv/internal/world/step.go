package world

import (
	"slices"

	"netsnake/game"
	"netsnake/wire/live"
)

// Step plays one tick. Snakes that crash become food, and earn their killers points.
func (w *World) Step() {
	w.tick++
	for id := range w.Snakes {
		w.startDash(id)
	}
	game.Step(&w.Cells, w.states)
	w.sectors.reset(w.Rows, w.Cols)
	var crashed []int
	for id := range w.states {
		switch {
		case w.Alive(id) == nil:
		case w.afterMove(id):
			w.sight(id)
		default:
			crashed = append(crashed, id)
		}
	}
	for _, id := range crashed {
		w.leaveRemains(slices.Collect(w.states[id].Body(&w.Cells)))
		w.noteCrash(id)
		w.reward(&w.Snakes[id])
	}
	w.placeFood(w.Population() + 1)
}

// startDash leaves what a dash costs as food.
func (w *World) startDash(id int) {
	entry := &w.Snakes[id]
	if entry.dashWanted && entry.CanDash() {
		body := slices.Collect(w.Body(id))
		w.states[id].Dash(&w.Cells)
		w.describe(id)
		for _, p := range body[:game.DashCost] {
			w.dropFood(p)
		}
	}
	entry.dashWanted = false
}

func (w *World) afterMove(id int) (alive bool) {
	entry, state := &w.Snakes[id], &w.states[id]
	before := entry.Length
	meals := state.Snake().Length - before
	for state.Snake().Length > MaxLength && state.Snake().Fate == game.Playing {
		state.DropTail(&w.Cells)
		entry.Bounty += game.MealScore
	}
	w.describe(id)
	entry.Meals, entry.Ate, entry.Moves = entry.Meals+meals, meals > 0, state.Moves()
	switch {
	case entry.Moves == 0:
		entry.Action = live.Stood
	case entry.Length > before:
		entry.Action = live.Grew
	default:
		entry.Action = live.Slid
	}
	return entry.Fate == game.Playing
}

// Crash describes the crash of a snake that has had one, and has not spawned since.
func (w *World) Crash(id int) live.Crash {
	s := &w.Snakes[id]
	c := live.Crash{Snake: id, Killer: s.Killer, HeadOn: s.Fate == game.HeadOn}
	switch s.Fate {
	case game.HitWall:
		c.Killer = live.NoSnake
	case game.HitSelf:
		c.Killer = id
	}
	return c
}
