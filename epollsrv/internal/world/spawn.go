package world

import (
	"math/rand/v2"
	"slices"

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

	// A crashed snake leaves food on every second cell that it has grown, from its head, up to maxRemains.
	maxRemains = 50
)

// Spawn puts a snake that is off the board on it, well clear of the others and of the walls.
// It reports false if it found no room: try again on the next tick.
func (w *World) Spawn(id int) bool {
	const rows, cols = 1 + 2*spawnMargin, game.StartLength + runway + 2*spawnMargin
	dice, land := rand.New(&w.dice), w.Home()
	for range spawnTries {
		box := Rect{game.Point{Row: dice.IntN(land.Rows - rows + 1), Col: dice.IntN(land.Cols - cols + 1)}, rows, cols}
		if !w.Bodies.emptyIn(box) {
			continue
		}
		tail, heading := game.Point{Row: box.Corner.Row + spawnMargin, Col: box.Corner.Col + spawnMargin}, game.Right
		if box.Corner.Col+cols/2 > land.Cols/2 {
			tail.Col, heading = box.Corner.Col+cols-1-spawnMargin, game.Left
		}
		w.place(id, tail, slices.Repeat([]game.Direction{heading}, game.StartLength-1)...)
		return true
	}
	return false
}

func (w *World) place(id int, tail game.Point, path ...game.Direction) {
	w.lives++
	w.dashes[id] = false
	w.Snakes[id] = Entry{Label: w.Snakes[id].Label, Life: w.lives, Action: live.Stood}
	w.states[id].Place(&w.Cells, id, tail, path...)
	w.describe(id)
	w.sight(id)
	w.list(id)
}

// placeFood restocks the board, with at most so many tries. There is none for a part that is to go.
func (w *World) placeFood(tries int) {
	dice, land := rand.New(&w.dice), w.Home()
	for stock := w.Rows * w.Cols / cellsPerFood; tries > 0 && w.Food.Count < stock; tries-- {
		if p := (game.Point{Row: dice.IntN(land.Rows), Col: dice.IntN(land.Cols)}); !w.Bodies.Has(p) {
			w.Food.put(p, true)
		}
	}
}

func (w *World) leaveRemains(body []game.Point) {
	for i := len(body) - 1; i >= max(len(body)-2*maxRemains, game.StartLength); i -= 2 {
		w.dropFood(body[i])
	}
}

func (w *World) dropFood(p game.Point) {
	if !w.Bodies.Has(p) && w.Food.Count < foodCapTimes*w.Rows*w.Cols/cellsPerFood {
		w.Food.put(p, true)
	}
}
