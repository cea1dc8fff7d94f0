package model

import (
	"time"

	"netsnake/game"
)

// An Update is the state of play after a tick.
type Update struct {
	Board  Board
	Own    Snake
	Snakes [game.ArenaSnakes]Snake // by number, in a shared game
	Score  int
	Delay  time.Duration // until the next tick
	Ate    bool          // the player's snake has eaten since the last update
}

// Apply makes u the current state, and updates what follows from the change:
// the stage, the clocks, the trail and the remains of dead snakes.
func (g *Game) Apply(u Update) {
	moved := g.Stage != NoBoard
	if g.Shared {
		g.moveRivals(u.Snakes, 1)
		g.Room.TimeLeft = max(g.Room.TimeLeft-g.Delay, 0)
		// A room also ticks while the player's snake waits.
		moved = g.Watching || g.Own.Length > 0 && g.Own.Head != u.Own.Head
	}
	u.Board.inferOrder(g.Board)
	g.Trail.update(g.Board, g.Own.Head, u)
	if moved {
		g.Elapsed += g.Delay
	}
	g.replace(u, moved)
}

func (g *Game) replace(u Update, moved bool) {
	if g.Started && u.Own.Head != g.Own.Head {
		g.events = append(g.events, Event{Kind: OwnMoved, From: g.Board})
	}
	if g.Stage == NoBoard {
		g.Stage, g.Started, g.FirstDelay = Ready, true, u.Delay
	}
	if moved && g.Stage == Ready {
		g.Stage, g.Countdown = Moving, 0
	}
	if u.Ate {
		g.events = append(g.events, Event{Kind: Ate, Gain: u.Score - g.Score})
	}
	if u.Own.Dashing() && !g.Own.Dashing() {
		g.Emit(Dashed)
	}
	if u.Own.Stands && !g.Own.Stands {
		g.Emit(Stood)
	}
	g.Board, g.Own, g.Score, g.Delay = u.Board, u.Own, u.Score, u.Delay
}

// A Prediction is the state of play at the player's own tick, which may be ahead of the server's
// latest. Any snake may have moved any distance since the last one, or not at all.
type Prediction struct {
	Update
	Body       []game.Point // of the player's snake, from its tail to its head
	Moves      int          // how many that snake has made in all; a correction can lower it
	ExtraMoves int          // how many of the new ones were a dash's, and took no time
	RoomTicks  int          // how many ticks the rest of the board has moved on
	World      *World       // nil in the other modes

	Goal, BonusTicks int // see Game
	MinDelay         time.Duration
}

// ApplyPrediction is Apply for a Prediction. It leaves the roster's clock alone.
func (g *Game) ApplyPrediction(p Prediction) {
	moved := p.Moves - g.Trail.Moves
	if g.Shared {
		g.noteBounty(p.World)
		g.Room.World = p.World
		g.moveRivals(p.Snakes, p.RoomTicks)
	}
	g.Goal, g.BonusTicks, g.MinDelay = p.Goal, p.BonusTicks, p.MinDelay
	g.Trail.lay(p)
	g.Elapsed = max(g.Elapsed+time.Duration(moved-p.ExtraMoves)*g.Delay, 0)
	g.replace(p.Update, moved > 0 || g.Watching)
}

// A Trail records when the player's snake entered each cell, so that a pattern
// can be drawn along its body.
type Trail struct {
	Moves int
	Marks map[game.Point]Mark // meaningful only where the snake lies
}

// A Mark is what happened when the head entered a cell.
type Mark struct {
	Move int // which move that was; the cells behind the start count down from 0
	Ate  bool
}

func (t *Trail) update(before Board, oldHead game.Point, u Update) {
	after := u.Board
	if before.Rows != after.Rows || before.Cols != after.Cols {
		t.Marks = map[game.Point]Mark{}
		for i := range after.Tiles {
			t.Marks[after.Point(i)] = Mark{Move: t.Moves + i%after.Cols - u.Own.Head.Col}
		}
		return
	}
	if oldHead == u.Own.Head {
		return
	}
	t.Moves++
	for i, tile := range after.Tiles {
		// A body tile can be new too, if an update was skipped.
		if tile == Head || tile == Body && !before.Tiles[i].Snake() {
			t.Marks[after.Point(i)] = Mark{Move: t.Moves, Ate: u.Ate && tile == Head}
		}
	}
}

// lay numbers the cells of a snake whose whole body is known.
func (t *Trail) lay(p Prediction) {
	old := t.Marks
	t.Moves, t.Marks = p.Moves, make(map[game.Point]Mark, len(p.Body))
	for n, at := range p.Body {
		move := p.Moves - (len(p.Body) - 1 - n)
		t.Marks[at] = Mark{Move: move, Ate: old[at] == Mark{move, true} || p.Ate && at == p.Own.Head}
	}
}
