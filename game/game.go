// Package game owns the rules of Snake.
//
// It knows nothing of sockets, screens or clocks: the caller says when a tick
// happens. The same seed and the same turns on the same ticks give the same
// game on every platform.
//
// Snakes are numbered from 0. A solo game has only snake 0, a duel has two, and
// an arena has [ArenaSnakes]. A method that takes a snake's number k panics
// unless that is from 0 to [Game.Snakes] - 1.
//
// The rules of moving, eating and crashing are all in [Step], which a Game shares with any other [Board].
//
// A game can be copied ([Game.Clone]), stored ([Game.MarshalBinary]), and followed from
// afar: a [Game.Replica] stays equal to it by applying its [Event] values.
//
// Later versions may add fates, kinds of event, and fields to any struct, so name the
// fields in a literal. A new field of Config changes nothing while it is zero.
package game

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"time"
)

// The range of a board's rows and columns.
const (
	MinSide = 5   // a new snake, and two cells in which to react
	MaxSide = 128 // keeps a cell's number within 16 bits
)

// The length of a new snake, and the points for each meal.
const (
	StartLength = 3
	MealScore   = 10
)

const mealSpeedUp = 10 * time.Millisecond

// Config describes a game.
type Config struct {
	Rows, Cols int // 5 to 128 each

	// With Wrap, a snake that leaves by one edge comes back by the opposite
	// one. Without it, walls stand just outside the board.
	Wrap bool

	// Delay is the time between ticks at the start. It falls by 10 ms with
	// each meal, as far as MinDelay, which must be above zero and at most Delay.
	Delay, MinDelay time.Duration

	// Terrain, if it is not nil, is the board, in place of Rows, Cols and Wrap.
	Terrain *Terrain

	// These count only in a solo game on a Terrain.
	Goal    int  // so many meals win the game; with 0, only filling the board does
	Bonuses bool // see [BonusEvery]
}

func checkSides(rows, cols int) error {
	if min(rows, cols) < MinSide || max(rows, cols) > MaxSide {
		return fmt.Errorf("a snake needs %d to %d cells each way, and has %dx%d", MinSide, MaxSide, rows, cols)
	}
	return nil
}

// settle checks c, and fills in what its Terrain decides.
func (c *Config) settle() error {
	if c.Terrain != nil {
		c.Rows, c.Cols = c.Terrain.Size()
		c.Wrap = true
	}
	if err := checkSides(c.Rows, c.Cols); err != nil {
		return err
	}
	if c.Goal < 0 || c.Goal > c.Rows*c.Cols {
		return fmt.Errorf("a goal of %d meals does not fit the board", c.Goal)
	}
	if c.MinDelay <= 0 || c.MinDelay > c.Delay {
		return fmt.Errorf("the minimum delay %v must be above zero and at most the delay %v", c.MinDelay, c.Delay)
	}
	return nil
}

// A Game is a board with its snakes and food. It comes from [New], [NewDuel] or
// [NewArena], and is copied only with [Game.Clone]. It is not safe for concurrent use.
type Game struct {
	grid            grid
	snakes          []SnakeState
	foods           []cell   // noCell where there was no room for one
	owners          *[]uint8 // by cell, the snake that last took it; nil in a solo game, whose every byte counts
	random          rand.PCG
	delay, minDelay time.Duration
	quest           *quest         // nil unless it is a solo game on a Terrain
	events          *[]packedEvent // nil unless it is recording
	tick            uint32
	replica         bool // it has no seed, so food and snakes appear only through Apply
	hasGrace        bool // it is shared, and no recording of a release that had none
}

// New starts a solo game: a snake 3 long in the left half of the middle row,
// heading right, or where its Terrain says, and one food. It fails if a field of c is out of range.
func New(c Config, seed uint64) (*Game, error) {
	if err := c.settle(); err != nil {
		return nil, err
	}
	// Each further allocation would cost a server with many games a cache miss on every tick.
	solo := new(struct {
		Game
		snake [1]SnakeState
		food  [1]cell
	})
	g := &solo.Game
	g.start(c, seed, solo.snake[:], solo.food[:])
	tail := Point{Row: c.Rows / 2, Col: c.Cols/4 + 2 - StartLength}
	if c.Terrain != nil {
		tail, g.quest = g.grid.point(c.Terrain.firstTail), &quest{goal: c.Goal, hasBonuses: c.Bonuses, bonus: noCell}
	}
	g.place(0, tail, Right)
	g.placeFood()
	return g, nil
}

// start makes g an empty board.
func (g *Game) start(c Config, seed uint64, snakes []SnakeState, foods []cell) {
	*g = Game{
		grid:     newGrid(c.Rows, c.Cols),
		foods:    foods,
		random:   *rand.NewPCG(seed, 0),
		delay:    c.Delay,
		minDelay: c.MinDelay,
	}
	g.grid.wrap, g.grid.terrain = c.Wrap, c.Terrain
	g.setSnakes(snakes)
	for i := range foods {
		foods[i] = noCell
	}
}

// setSnakes takes the memory for g's snakes, and makes them all absent.
func (g *Game) setSnakes(snakes []SnakeState) {
	g.snakes = snakes
	for k := range snakes {
		snakes[k] = AbsentSnake()
	}
	if len(snakes) > 1 {
		g.owners = new(make([]uint8, g.grid.rows*g.grid.cols))
	}
}

// place lays snake k on free cells, in a straight line from its tail.
func (g *Game) place(k int, tail Point, heading Direction) {
	path := [StartLength - 1]Direction{heading, heading}
	g.snakes[k].Place(g.board(), k, tail, path[:]...)
}

// Turn is [SnakeState.Turn] for snake k.
func (g *Game) Turn(k int, d Direction) bool { return g.snakes[k].Turn(d) }

// QueuedTurns returns how many snake k has.
func (g *Game) QueuedTurns(k int) int { return g.snakes[k].turns.Len() }

// DropTurns forgets the turns that snake k has queued.
func (g *Game) DropTurns(k int) { g.snakes[k].turns = Turns{} }

// Over reports whether no snake is still playing.
func (g *Game) Over() bool {
	for i := range g.snakes {
		if g.snakes[i].fate == Playing {
			return false
		}
	}
	return true
}

// Tick returns how many ticks have been played. So it is the number of the latest
// one, and 0 in a new game.
func (g *Game) Tick() int { return int(g.tick) }

// Size returns the board's height and width.
func (g *Game) Size() (rows, cols int) { return int(g.grid.rows), int(g.grid.cols) }

// Terrain returns nil for a board with no walls but round its edge.
func (g *Game) Terrain() *Terrain { return g.grid.terrain }

// Delay returns the time from this tick to the next.
func (g *Game) Delay() time.Duration { return g.delay }

// MinDelay returns the least that meals bring [Game.Delay] down to.
func (g *Game) MinDelay() time.Duration { return g.minDelay }

// Snakes returns how many snakes the game has room for.
func (g *Game) Snakes() int { return len(g.snakes) }

// Snake describes snake k. One that crashed is described as it was before the
// fatal move, but with that move's heading.
func (g *Game) Snake(k int) Snake {
	s := g.snakes[k].Snake()
	if g.quest != nil {
		s.Score += g.quest.collected * BonusScore
	}
	return s
}

// Body yields the cells of snake k from its tail to its head. An absent snake has
// none, and nor has one that has crashed, unless the game is solo.
func (g *Game) Body(k int) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		if s := &g.snakes[k]; g.onBoard(s) {
			s.Body(g.board())(yield)
		}
	}
}

// Blocked reports whether p is off the board, a wall, or part of a snake. It does not wrap p round.
func (g *Game) Blocked(p Point) bool { return !g.grid.isOpen(p) || g.board().Owner(p) != NoSnake }

// Food yields the cells that hold food.
func (g *Game) Food() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for _, c := range g.foods {
			if c != noCell && !yield(g.grid.point(c)) {
				return
			}
		}
	}
}
