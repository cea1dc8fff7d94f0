package world

import (
	"math/rand/v2"

	"netsnake/game"
	"netsnake/wire/live"
)

const (
	// runway is how many clear cells a new snake has ahead of it, and spawnMargin how many round all that.
	runway      = 5
	spawnMargin = 4

	// spawnTries bounds the cost of a Spawn.
	spawnTries = 16

	// The board is kept stocked with one food for so many cells. What crashed snakes
	// leave may bring that to foodCapTimes as much.
	cellsPerFood = 80
	foodCapTimes = 3

	// A crashed snake leaves food on every second cell from its head, up to maxRemains.
	maxRemains = 50
)

// Spawn puts a snake that is off the board on it, well clear of the others and of the walls. It
// stays still, solid and safe for so many ticks, and after that until its way is clear or it has a turn.
// Spawn reports false if it found no room: try again on the next tick.
func (w *World) Spawn(id, holdTicks int) bool {
	const rows, cols = 1 + 2*spawnMargin, game.StartLength + runway + 2*spawnMargin
	dice, land := rand.New(&w.Dice), w.inner()
	for range spawnTries {
		box := Rect{game.Point{Row: dice.IntN(land.Rows - rows + 1), Col: dice.IntN(land.Cols - cols + 1)}, rows, cols}
		if !w.Bodies.emptyIn(box) {
			continue
		}
		tail, heading := game.Point{Row: box.Corner.Row + spawnMargin, Col: box.Corner.Col + spawnMargin}, game.Right
		if box.Corner.Col+cols/2 > land.Cols/2 {
			tail.Col, heading = box.Corner.Col+cols-1-spawnMargin, game.Left
		}
		w.place(id, tail, heading, holdTicks)
		return true
	}
	return false
}

func (w *World) place(id int, p game.Point, heading game.Direction, holdTicks int) {
	w.Lives++
	s := &w.Snakes[id]
	*s = Snake{Snake: game.Snake{Heading: heading, Length: game.StartLength, Held: holdTicks + 1}, Label: s.Label, Body: s.Body[:0], Life: w.Lives, Action: live.Stood}
	for range game.StartLength {
		w.occupy(p, id)
		s.Body, s.Head, p = append(s.Body, p), p, p.Step(heading)
	}
}

// hasRunway reports whether no body lies close ahead of s.
func (w *World) hasRunway(s *Snake) bool {
	p := s.Head
	for range runway {
		if p = p.Step(s.Heading); w.Bodies.Has(p) {
			return false
		}
	}
	return true
}

// placeFood restocks the board, with at most so many tries.
func (w *World) placeFood(tries int) {
	dice := rand.New(&w.Dice)
	for stock := w.Rows * w.Cols / cellsPerFood; tries > 0 && w.Food.Count < stock; tries-- {
		if p := (game.Point{Row: dice.IntN(w.Rows), Col: dice.IntN(w.Cols)}); !w.Bodies.Has(p) {
			w.Food.put(p, true)
		}
	}
}

func (w *World) leaveRemains(body []game.Point) {
	foodCap := foodCapTimes * w.Rows * w.Cols / cellsPerFood
	for i := len(body) - 1; i >= max(len(body)-2*maxRemains, 0) && w.Food.Count < foodCap; i -= 2 {
		if !w.Bodies.Has(body[i]) {
			w.Food.put(body[i], true)
		}
	}
}
