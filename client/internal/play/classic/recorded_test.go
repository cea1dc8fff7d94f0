package classic

import (
	"slices"
	"testing"

	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

func TestStatedDialectShowsARingOfZerosAndWrappedMoves(t *testing.T) {
	dialect := wire.DefaultDialect()
	dialect.Rows, dialect.Cols, dialect.Walled, dialect.Transpose = 9, 7, true, true
	g := model.New(false)
	var last wire.Frame
	moveTo := func(row, col int32) { // on the screen, ring included
		f := wire.Frame{Cells: make([]int32, 9*7), HeadX: col, HeadY: row}
		f.Cells[col*7+row] = dialect.Head
		ApplyRecorded(&g, dialect, last, f)
		last = f
	}

	moveTo(1, 7)
	for _, move := range []struct {
		row, col int32
		want     game.Direction
	}{{5, 7, game.Up}, {5, 1, game.Right}, {1, 1, game.Down}, {1, 7, game.Left}} {
		moveTo(move.row, move.col)
		if g.Own.Heading != move.want {
			t.Errorf("the move to %d,%d went %v, want %v", move.row, move.col, g.Own.Heading, move.want)
		}
	}
	want := make([]model.Tile, 5*7)
	want[6] = model.Head
	if b := g.Board; b.Rows != 5 || !slices.Equal(b.Tiles, want) {
		t.Errorf("the board is %+v", b)
	}
}
