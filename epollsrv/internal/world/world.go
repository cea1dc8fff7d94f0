// Package world owns the rules of the world: one large board that grows with its population.
//
// Snakes move and crash as they do in package game. What differs is the scale: a cell knows
// its owner, so a tick costs the same for each snake however many there are. It knows nothing
// of players, bytes or clocks. Its exported fields are plain data that only it changes.
package world

import (
	"math/rand/v2"

	"netsnake/game"
	"netsnake/wire/live"
)

const (
	// MaxSnakes is how many IDs there are.
	MaxSnakes = 4096

	// MaxLength keeps a whole snake to 1 KB on the wire. One that is so long eats without growing.
	MaxLength = 4000
)

// A World is a board with its snakes and food.
type World struct {
	Rows, Cols    int
	Size, MinSize int // see sides
	Tick          int

	Snakes  []Snake // by ID
	FreeIDs []int
	Lives   uint32 // how many snakes have been spawned

	Owners       []uint16 // row by row: the ID of the snake on each cell of Bodies
	Bodies, Food Bitmap

	Dice rand.PCG

	Overview   live.Overview   // as of the latest Survey
	Surveys    int             // how many there have been
	WorstCrash live.NamedCrash // since then, that of the longest snake
	WorstLoss  int             // and its length

	claims []uint16 // for Step: the ID plus 1 of the latest snake to aim at each cell
}

// A Snake is one player's snake, through all its lives. Its Killer is an ID.
type Snake struct {
	game.Snake
	live.Label
	Body  []game.Point // from the tail; empty while it is off the board
	Turns []game.Direction

	Life    uint32      // no other spawn in this world has the same
	Action  live.Action // on the latest tick
	EndedAt int         // the tick of its crash
	Rank    int         // by length at the latest Survey, from 1; 0 if it was off the board

	// These are for Step.
	target    game.Point
	nextFate  game.Fate
	nextClaim uint16 // the entry in claims that it replaced
}

// New returns a world with no snakes, which is never smaller than rows by cols.
func New(rows, cols int, seed uint64) *World {
	w := new(World)
	w.Dice.Seed(seed, 2)
	for r, c := sides(0); r < rows || c < cols; r, c = sides(w.MinSize) {
		w.MinSize++
	}
	w.Clear()
	return w
}

// Clear takes every snake off the board, and lays fresh food. The IDs stay in use.
func (w *World) Clear() {
	for id := range w.Snakes {
		w.Lift(id)
	}
	w.Food = Bitmap{}
	w.resize(w.wantedSize())
	w.placeFood(w.Rows * w.Cols)
	w.Survey()
}

// Population returns how many IDs are in use.
func (w *World) Population() int { return len(w.Snakes) - len(w.FreeIDs) }

// Add returns the ID of a new snake, which is off the board until it spawns. The Population must be under MaxSnakes.
func (w *World) Add(label live.Label) (id int) {
	if len(w.FreeIDs) > 0 {
		id, w.FreeIDs = w.FreeIDs[0], w.FreeIDs[1:] // the oldest, so that a colour does not pass straight to a stranger
	} else {
		id, w.Snakes = len(w.Snakes), append(w.Snakes, Snake{})
	}
	w.Snakes[id] = Snake{Snake: game.Snake{Fate: game.Absent}, Label: label}
	w.grow()
	return id
}

// Remove frees an ID. Its snake leaves no food, so that nobody can feed a friend by coming and going.
func (w *World) Remove(id int) {
	w.Lift(id)
	w.FreeIDs = append(w.FreeIDs, id)
}

// Lift takes a snake off the board, if it is there.
func (w *World) Lift(id int) {
	if s := &w.Snakes[id]; s.Fate == game.Playing {
		w.vanish(s)
		s.Fate, s.Body = game.Absent, s.Body[:0]
	}
}

func (w *World) vanish(s *Snake) {
	for _, p := range s.Body {
		w.Bodies.put(p, false)
	}
}

// Alive returns the snake that has an ID, or nil if there is none on the board. id may be any number.
func (w *World) Alive(id int) *Snake {
	if id < 0 || id >= len(w.Snakes) || w.Snakes[id].Fate != game.Playing {
		return nil
	}
	return &w.Snakes[id]
}

// Turn queues a turn, and reports whether it was accepted: see game.Turns.
func (w *World) Turn(id int, d game.Direction) bool {
	s := &w.Snakes[id]
	heading := s.Heading
	if len(s.Turns) > 0 {
		heading = s.Turns[len(s.Turns)-1]
	}
	if s.Fate != game.Playing || len(s.Turns) == game.MaxTurns || !new(game.Turns).Push(heading, d) {
		return false
	}
	s.Turns = append(s.Turns, d)
	return true
}

// Blocked reports whether p is off the board, or part of a snake.
func (w *World) Blocked(p game.Point) bool { return !w.holds(p) || w.Bodies.Has(p) }

// Owner returns the ID of the snake that is on p, or live.NoSnake.
func (w *World) Owner(p game.Point) int {
	if !w.Bodies.Has(p) {
		return live.NoSnake
	}
	return int(w.Owners[w.index(p)])
}

func (w *World) holds(p game.Point) bool { return w.Bodies.Holds(p) }

func (w *World) index(p game.Point) int { return p.Row*w.Cols + p.Col }

func (w *World) occupy(p game.Point, id int) {
	w.Bodies.put(p, true)
	w.Food.put(p, false)
	w.Owners[w.index(p)] = uint16(id)
}
