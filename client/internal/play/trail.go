package play

import "netsnake/client/internal/shape"

// A Trail remembers how each cell of the body came to be there, which frames do
// not show. That lets a pattern run along the snake.
type Trail struct {
	Moves int
	Marks []Mark // one for each tile; of use only where the tile is solid
}

// A Mark is what happened when the head entered a cell.
type Mark struct {
	Move int // which move that was; the cells behind the start count down from 0
	Ate  bool
}

func (t *Trail) follow(before, after shape.Board, ate bool) {
	if before.Rows != after.Rows || before.Cols != after.Cols {
		t.Marks = make([]Mark, len(after.Tiles))
		for i := range t.Marks {
			t.Marks[i].Move = t.Moves + i%after.Cols - after.Head.Col
		}
		return
	}
	if before.Head == after.Head {
		return
	}
	t.Moves++
	for i, tile := range after.Tiles {
		if tile == shape.Head || tile == shape.Body && !before.Tiles[i].Snake() { // the latter after a skipped frame
			t.Marks[i] = Mark{Move: t.Moves, Ate: ate && tile == shape.Head}
		}
	}
}
