package model

import "netsnake/game"

// A Trail records when the player's snake entered each cell, so that a pattern
// can be drawn along its body.
type Trail struct {
	Moves int
	Marks []Mark // one for each tile; meaningful only where the snake lies
}

// A Mark is what happened when the head entered a cell.
type Mark struct {
	Move int // which move that was; the cells behind the start count down from 0
	Ate  bool
}

func (t *Trail) update(before Board, oldHead game.Point, u Update) {
	after := u.Board
	if before.Rows != after.Rows || before.Cols != after.Cols {
		t.Marks = make([]Mark, len(after.Tiles))
		for i := range t.Marks {
			t.Marks[i].Move = t.Moves + i%after.Cols - u.Own.Head.Col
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
			t.Marks[i] = Mark{Move: t.Moves, Ate: u.Ate && tile == Head}
		}
	}
}

// lay numbers the cells of a snake whose whole body is known.
func (t *Trail) lay(before Board, p Prediction) {
	old := t.Marks
	t.Moves, t.Marks = p.Moves, make([]Mark, len(p.Board.Tiles))
	for n, at := range p.Body {
		if !p.Board.Holds(at) {
			continue
		}
		i, mark := p.Board.Index(at), Mark{Move: p.Moves - (len(p.Body) - 1 - n)}
		stays := before.Holds(at) && old[before.Index(at)].Move == mark.Move
		mark.Ate = stays && old[before.Index(at)].Ate || p.Ate && at == p.Own.Head
		t.Marks[i] = mark
	}
}
