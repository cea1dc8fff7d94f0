package model

import "netsnake/game"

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
