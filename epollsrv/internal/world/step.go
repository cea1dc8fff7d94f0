package world

import (
	"slices"

	"netsnake/game"
	"netsnake/wire/live"
)

// OneByOne is the simplest game.ForEach.
func OneByOne(n int, work func(i int)) {
	for i := range n {
		work(i)
	}
}

// Step plays one tick. Snakes that crash become food, and earn their killers points.
func (w *World) Step(forEach game.ForEach) {
	w.tick++
	for id, wanted := range w.dashes {
		if wanted && w.Snakes[id].CanDash() {
			w.startDash(id)
		}
	}
	clear(w.dashes)
	game.StepWith(forEach, &w.Cells, w.states)
	var crashed []int
	for id := range w.states {
		if w.states[id].Snake().Fate == game.Playing {
			w.limitLength(id)
		} else if w.Alive(id) != nil {
			crashed = append(crashed, id)
		}
	}
	forEach(len(w.Snakes), w.afterMove)
	w.listAll()
	for _, id := range crashed {
		w.leaveRemains(slices.Collect(w.states[id].Body(&w.Cells)))
		w.noteCrash(id)
		w.reward(&w.Snakes[id])
	}
	w.placeFood(w.Population() + 1)
}

// startDash leaves what a dash costs as food.
func (w *World) startDash(id int) {
	body := slices.Collect(w.Body(id))
	w.states[id].Dash(&w.Cells)
	w.describe(id)
	for _, p := range body[:game.DashCost] {
		w.dropFood(p)
	}
}

// limitLength pays for the meals by which a snake cannot grow.
func (w *World) limitLength(id int) {
	for state := &w.states[id]; state.Snake().Length > MaxLength; {
		state.DropTail(&w.Cells)
		w.Snakes[id].Bounty += game.MealScore
	}
}

// afterMove changes only the Entry and the Sighting of one snake.
func (w *World) afterMove(id int) {
	entry := w.Alive(id)
	if entry == nil {
		return
	}
	before := entry.Snake
	w.describe(id)
	meals := (entry.Score - before.Score) / game.MealScore
	entry.Meals, entry.Ate, entry.Moves = entry.Meals+meals, meals > 0, w.states[id].Moves()
	switch {
	case entry.Moves == 0:
		entry.Action = live.Stood
	case entry.Length > before.Length:
		entry.Action = live.Grew
	default:
		entry.Action = live.Slid
	}
	w.sight(id)
}

// Crashed reports whether a snake has crashed in a life, and has not spawned since.
func (w *World) Crashed(id uint16, life uint32) bool {
	return w.sightings[id].Life == 0 && w.Snakes[id].Life == life && w.Snakes[id].Fate.Crashed() // the first is the cheapest to read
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
