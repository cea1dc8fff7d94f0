package world

import (
	"iter"
	"slices"

	"netsnake/game"
	"netsnake/wire/live"
)

// Step plays one tick, by the rules of game.Game.Step. Each stage ends for every snake before
// the next begins, so their order cannot matter.
func (w *World) Step() {
	w.Tick++
	w.release()
	w.aim()
	w.resolveHeadOns()
	w.findCrashes()
	w.move()
	w.bury()
	w.placeFood(w.Population() + 1)
}

// moving yields the snakes that are on the board and not held.
func (w *World) moving() iter.Seq2[int, *Snake] {
	return func(yield func(int, *Snake) bool) {
		for id := range w.Snakes {
			if s := &w.Snakes[id]; s.moves() && !yield(id, s) {
				return
			}
		}
	}
}

func (s *Snake) moves() bool { return s.Fate == game.Playing && s.Held == 0 }

// release counts down the snakes that are held.
func (w *World) release() {
	for id := range w.Snakes {
		if s := &w.Snakes[id]; s.Fate == game.Playing && (s.Held > 1 || s.Held == 1 && (len(s.Turns) > 0 || w.hasRunway(s))) {
			s.Held--
		}
	}
}

// aim applies one queued turn, and chains together the snakes that are going to the same cell.
func (w *World) aim() {
	if w.claims == nil {
		w.claims = make([]uint16, len(w.Owners))
	}
	for id, s := range w.moving() {
		if len(s.Turns) > 0 {
			s.Heading = s.Turns[0]
			s.Turns = slices.Delete(s.Turns, 0, 1)
		}
		if s.target, s.nextFate = s.Head.Step(s.Heading), game.Playing; w.holds(s.target) {
			claim := &w.claims[w.index(s.target)]
			s.nextClaim, *claim = *claim, uint16(id+1)
		} else {
			s.nextFate = game.HitWall
		}
	}
}

// meets reports whether s and a rival go to one cell, or swap cells.
func (s *Snake) meets(rival *Snake) bool {
	return s != rival && rival.moves() && (s.target == rival.target || s.target == rival.Head && rival.target == s.Head)
}

// resolveHeadOns settles the head-on collisions, and with them who eats.
func (w *World) resolveHeadOns() {
	for _, s := range w.moving() {
		if s.Ate = false; s.nextFate != game.Playing {
			continue
		}
		longest := 0
		challenge := func(id int) {
			if rival := &w.Snakes[id]; s.meets(rival) && rival.Length >= s.Length && rival.Length > longest {
				s.nextFate, s.Killer, longest = game.HeadOn, id, rival.Length
			}
		}
		for claim := w.claims[w.index(s.target)]; claim != 0; claim = w.Snakes[claim-1].nextClaim {
			challenge(int(claim - 1))
		}
		if owner := w.Owner(s.target); owner != live.NoSnake {
			challenge(owner)
		}
		s.Ate = s.nextFate == game.Playing && w.Food.Has(s.target)
	}
}

func (s *Snake) grows() bool { return s.Ate && s.Length < MaxLength }

func (w *World) findCrashes() {
	for _, s := range w.moving() {
		if s.nextFate == game.HitWall {
			continue
		}
		w.claims[w.index(s.target)] = 0
		id := w.Owner(s.target)
		if id == live.NoSnake || s.nextFate != game.Playing {
			continue
		}
		switch owner := &w.Snakes[id]; {
		case owner.moves() && owner.Body[0] == s.target && !owner.grows(): // the tail leaves in time
		case owner == s:
			s.nextFate = game.HitSelf
		case !s.meets(owner):
			s.nextFate, s.Killer = game.HitRival, id
		}
	}
}

// move frees the cells of tails and of crashed snakes, and then lets the heads in.
func (w *World) move() {
	for _, s := range w.moving() {
		switch {
		case s.nextFate != game.Playing:
			s.Fate, s.EndedAt = s.nextFate, w.Tick
			w.vanish(s)
		case s.grows():
			s.Action = live.Grew
		default:
			w.Bodies.put(s.Body[0], false)
			s.Action, s.Body = live.Slid, slices.Delete(s.Body, 0, 1)
		}
	}
	for id, s := range w.moving() {
		w.occupy(s.target, id)
		s.Head, s.Body = s.target, append(s.Body, s.target)
		if s.Length = len(s.Body); s.Ate {
			s.Score += game.MealScore
		}
	}
}

// bury turns the snakes that have just crashed into food.
func (w *World) bury() {
	for id := range w.Snakes {
		if s := &w.Snakes[id]; s.Fate != game.Playing && len(s.Body) > 0 {
			w.leaveRemains(s.Body)
			w.noteCrash(id)
			s.Body = s.Body[:0]
		}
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
