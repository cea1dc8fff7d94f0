package world

import (
	"slices"

	"netsnake/game"
	"netsnake/wire/live"
)

// Step plays one tick. Snakes that crash become food.
func (w *World) Step() {
	w.tick++
	game.Step(&w.Cells, w.states)
	for id := range w.states {
		if w.Alive(id) != nil {
			w.afterMove(id)
		}
	}
	w.placeFood(w.Population() + 1)
}

func (w *World) afterMove(id int) {
	entry, state := &w.Snakes[id], &w.states[id]
	w.describe(id)
	if entry.Ate {
		entry.Score += game.MealScore
	}
	switch {
	case entry.Fate != game.Playing:
		w.leaveRemains(slices.Collect(state.Body(&w.Cells)))
		w.noteCrash(id)
	case !state.Moved():
		entry.Action = live.Stood
	case !entry.Ate:
		entry.Action = live.Slid
	case entry.Length <= MaxLength:
		entry.Action = live.Grew
	default:
		state.DropTail(&w.Cells)
		w.describe(id)
		entry.Action = live.Slid
	}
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
