// Package world owns the world: one large board that grows with its population.
//
// Snakes move and crash by game.Step. This package adds what the scale needs: cells that know their
// owner, a stock of food, and a survey. It knows nothing of players, sockets or clocks. Only it
// changes its exported fields.
package world

import (
	"iter"
	"math/rand/v2"
	"time"

	"netsnake/game"
	"netsnake/wire/live"
)

const (
	// MaxSnakes is how many IDs there are.
	MaxSnakes = 10_240

	// MaxLength keeps a whole snake to 1 KB on the wire. One that is so long eats without growing.
	MaxLength = 4000
)

// A World is a board with its snakes and food. Its methods that game.Game has too mean much the same, with an ID for a snake's number.
type World struct {
	Cells
	Snakes []Entry // by ID

	Overview live.Overview // as of a recent Survey
	Surveys  int           // how many have made one

	states        []game.SnakeState // by ID
	sightings     []Sighting        // by ID
	sectors       sectors
	dashes        []bool // by ID: it is to dash from the coming tick on
	freeIDs       []int
	lives         uint32 // how many snakes have been spawned
	size, minSize int    // see sides
	tick          int
	delay         time.Duration
	dice          rand.PCG

	overviewAge int             // in surveys
	worstCrash  live.NamedCrash // that of the longest snake since the latest Overview
	worstLoss   int             // and its length
}

// An Entry describes one player's snake, through all its lives. Its Killer is an ID.
type Entry struct {
	game.Snake
	live.Label
	Feats
	Life   uint32      // no other spawn in this world has the same
	Action live.Action // on the latest tick
	Moves  int         // how many cells it moved on that
	Rank   int         // by score in the latest Overview, from 1; 0 if it was off the board
}

// New returns a world with no snakes, which is never smaller than rows by cols.
func New(rows, cols int, delay time.Duration, seed uint64) *World {
	w := &World{delay: delay}
	w.dice.Seed(seed, 2)
	for r, c := sides(0); r < rows || c < cols; r, c = sides(w.minSize) {
		w.minSize++
	}
	w.Clear()
	return w
}

// Clear takes every snake off the board, and lays fresh food. The IDs stay in use.
func (w *World) Clear() {
	for id := range w.Snakes {
		w.Remove(id)
	}
	w.Food = Bitmap{}
	w.resize(w.wantedSize())
	w.placeFood(w.Rows * w.Cols)
	w.Survey()
}

// Tick returns the number of the latest one.
func (w *World) Tick() int { return w.tick }

// Delay returns the time between ticks, which never changes.
func (w *World) Delay() time.Duration { return w.delay }

// Population returns how many IDs are in use.
func (w *World) Population() int { return len(w.Snakes) - len(w.freeIDs) }

// Add returns the ID of a new snake, which is off the board until it spawns. The Population must be under MaxSnakes.
func (w *World) Add(label live.Label) (id int) {
	if len(w.freeIDs) > 0 {
		id, w.freeIDs = w.freeIDs[0], w.freeIDs[1:] // the oldest, so that a colour does not pass straight to a stranger
	} else {
		id = len(w.Snakes)
		w.Snakes = append(w.Snakes, Entry{})
		w.addState()
	}
	w.Snakes[id] = Entry{Snake: game.Snake{Fate: game.Absent}, Label: label}
	w.grow()
	return id
}

// addState makes room for one more ID in all that goes by it, but for Snakes.
func (w *World) addState() {
	w.states = append(w.states, game.AbsentSnake())
	w.sightings = append(w.sightings, Sighting{})
	w.dashes = append(w.dashes, false)
}

// Free gives up an ID, and removes its snake.
func (w *World) Free(id int) {
	w.Remove(id)
	w.freeIDs = append(w.freeIDs, id)
}

// Remove takes a snake off the board, if it is there. It leaves no food, so that nobody can feed a friend by coming and going.
func (w *World) Remove(id int) {
	if w.Alive(id) != nil {
		w.unlist(id)
		w.states[id].Remove(&w.Cells)
		w.describe(id)
		w.sight(id)
	}
}

// describe brings an Entry up to date with its snake's state.
func (w *World) describe(id int) {
	entry := &w.Snakes[id]
	entry.Snake = w.states[id].Snake()
	entry.Score += entry.Bounty
}

// Snake describes the snake with an ID.
func (w *World) Snake(id int) game.Snake { return w.Snakes[id].Snake }

// Alive returns the snake that has an ID, or nil if there is none on the board. id may be any number.
func (w *World) Alive(id int) *Entry {
	if id < 0 || id >= len(w.Snakes) || w.Snakes[id].Fate != game.Playing {
		return nil
	}
	return &w.Snakes[id]
}

// Body yields the cells of a snake that is on the board, from its tail.
func (w *World) Body(id int) iter.Seq[game.Point] {
	return func(yield func(game.Point) bool) {
		if w.Alive(id) != nil {
			w.states[id].Body(&w.Cells)(yield)
		}
	}
}

// Turn queues a turn, and reports whether it was accepted.
func (w *World) Turn(id int, d game.Direction) bool { return w.states[id].Turn(d) }

// Dash has a snake dash from the coming tick on, if it then can.
func (w *World) Dash(id int) { w.dashes[id] = true }

// Freeze keeps a snake still for so many ticks.
func (w *World) Freeze(id, ticks int) {
	w.states[id].Freeze(ticks)
	w.describe(id)
}

// SetTeam is for a snake that has just spawned.
func (w *World) SetTeam(id, team int) {
	w.states[id].SetTeam(team)
	w.Snakes[id].Team = team
}

// SetLag says for how much a snake's grace allows.
func (w *World) SetLag(id, ticks int) {
	if state := &w.states[id]; int(state.Grace().Lag) != ticks {
		state.SetLag(ticks)
		w.describe(id)
	}
}
