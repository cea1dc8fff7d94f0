package live

import (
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

// A loneSnake is the replica in a world. It is the player's snake, whatever number is asked for.
type loneSnake struct {
	window *Window
	own    Prediction
	held   int
	turns  game.Turns
	fate   game.Fate
	ate    bool
}

func newLoneSnake(w *Window, playing bool) *loneSnake {
	if s := w.Find(w.Focus); playing && s != nil {
		return &loneSnake{window: w, own: Prediction{Snake: *s}, held: w.held}
	}
	return &loneSnake{window: w, fate: game.Absent}
}

func (s *loneSnake) Tick() int            { return s.window.Tick + s.own.Lead }
func (s *loneSnake) Delay() time.Duration { return s.window.Delay }
func (s *loneSnake) Over() bool           { return s.fate != game.Playing }

func (s *loneSnake) Snake(int) game.Snake {
	return game.Snake{Heading: s.own.Heading, Length: len(s.own.Body), Held: s.held, Ate: s.ate, Fate: s.fate}
}

func (s *loneSnake) Blocked(p game.Point) bool {
	return !s.window.inWorld(p) || slices.Contains(s.own.Body, p)
}

func (s *loneSnake) Turn(_ int, d game.Direction) bool { return s.turns.Push(s.own.Heading, d) }

func (s *loneSnake) Step() {
	s.own.Lead++
	if s.held, s.ate = max(s.held-1, 0), false; s.held > 0 {
		return
	}
	heading := s.own.Heading
	if d, turns := s.turns.Pop(); turns {
		heading = d
	}
	to := s.own.Head().Step(heading)
	if s.Blocked(to) && to != s.own.Body[0] {
		s.fate = game.HitSelf // or a wall: the prediction stops short of either
		return
	}
	if s.ate = s.window.Food[to] && !slices.Contains(s.own.Eaten, to); s.ate {
		s.own.Eaten = append(s.own.Eaten, to)
	}
	s.own.advance(heading, s.ate)
}

func (s *loneSnake) cloneAlone(int) replica {
	clone := *s
	clone.own.Body, clone.own.Eaten = slices.Clone(s.own.Body), slices.Clone(s.own.Eaten)
	return &clone
}
