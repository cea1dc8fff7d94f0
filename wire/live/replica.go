package live

import (
	"maps"
	"slices"
	"time"

	"netsnake/game"
)

// A replica is as much of a game as it takes to predict the player's snake. The exported
// methods are those of game.Game.
type replica interface {
	Tick() int
	Delay() time.Duration
	Snake(k int) game.Snake
	Blocked(game.Point) bool
	Over() bool
	Turn(k int, d game.Direction) bool
	Step()

	// cloneAlone returns a copy with no snake but the player's.
	cloneAlone(own int) replica
}

// A wholeGame is the replica in every mode but the world.
type wholeGame struct{ *game.Game }

func (g wholeGame) cloneAlone(own int) replica {
	clone := g.Clone()
	for k := range clone.Snakes() {
		if k != own {
			clone.Remove(k)
		}
	}
	return wholeGame{clone}
}

// A Prediction is the player's own snake in a world, stepped to the client's clock with its own turns.
type Prediction struct {
	Snake              // it has no Body unless the player has a snake
	Eaten []game.Point // food that it has crossed, and that the Window still has
	Lead  int          // how many ticks it is ahead of the Window
}

// A windowGame is the replica in a world: the player's snake, whatever number is asked for, on the cells of a Window.
type windowGame struct {
	cells  windowBoard
	snakes []game.SnakeState
	lead   int
}

func newWindowGame(w *Window, playing bool) *windowGame {
	g := &windowGame{cells: windowBoard{window: w, owners: map[game.Point]int{}}, snakes: []game.SnakeState{game.AbsentSnake()}}
	if s := w.Find(w.Focus); playing && s != nil {
		g.snakes[0].Place(&g.cells, 0, s.Body[0], game.Path(s.Body)...)
		if w.frozen > 0 {
			g.snakes[0].Freeze(w.frozen - 1)
		}
	}
	return g
}

func (g *windowGame) Tick() int                         { return g.cells.window.Tick + g.lead }
func (g *windowGame) Delay() time.Duration              { return g.cells.window.Delay }
func (g *windowGame) Snake(int) game.Snake              { return g.snakes[0].Snake() }
func (g *windowGame) Over() bool                        { return g.Snake(0).Fate != game.Playing }
func (g *windowGame) Turn(_ int, d game.Direction) bool { return g.snakes[0].Turn(d) }

func (g *windowGame) Blocked(p game.Point) bool {
	return !g.cells.window.inWorld(p) || g.cells.Owner(p) != NoSnake
}

func (g *windowGame) Step() {
	g.lead++
	game.Step(&g.cells, g.snakes)
}

func (g *windowGame) cloneAlone(int) replica {
	clone := *g
	clone.cells.owners = maps.Clone(g.cells.owners)
	clone.cells.eaten = slices.Clone(g.cells.eaten)
	clone.snakes = []game.SnakeState{g.snakes[0].Clone()}
	return &clone
}

func (g *windowGame) prediction() Prediction {
	p := Prediction{Eaten: g.cells.eaten, Lead: g.lead}
	if s := g.cells.window.Find(g.cells.window.Focus); s != nil && !g.Over() {
		p.Snake = Snake{ID: s.ID, Label: s.Label, Body: slices.Collect(g.snakes[0].Body(&g.cells)), Heading: g.Snake(0).Heading}
	}
	return p
}

// A windowBoard is a game.Board that leaves its Window as it is.
type windowBoard struct {
	window *Window
	owners map[game.Point]int
	eaten  []game.Point
}

func (b *windowBoard) Next(p game.Point, d game.Direction) (game.Point, bool) {
	return p.Step(d), b.window.inWorld(p.Step(d))
}

func (b *windowBoard) Owner(p game.Point) int {
	if k, ok := b.owners[p]; ok {
		return k
	}
	return NoSnake
}

func (b *windowBoard) HasFood(p game.Point) bool {
	return b.window.Food[p] && !slices.Contains(b.eaten, p)
}

func (b *windowBoard) Occupy(p game.Point, k int) {
	if b.HasFood(p) {
		b.eaten = append(b.eaten, p)
	}
	b.owners[p] = k
}

func (b *windowBoard) Vacate(p game.Point) { delete(b.owners, p) }
