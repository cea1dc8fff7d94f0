package classic

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// frame draws a snake, given head first, and the ring if d has one. Points are
// places on the screen, ring included.
func frame(d wire.Dialect, snake ...game.Point) wire.Frame {
	f := wire.Frame{Cells: make([]int32, d.Rows*d.Cols)}
	for i := range f.Cells {
		if x, y := i/d.Cols, i%d.Cols; d.Walled && (x%(d.Rows-1) == 0 || y%(d.Cols-1) == 0) {
			f.Cells[i] = d.Wall
		}
	}
	for _, p := range slices.Backward(snake) {
		x, y := d.Orient(p.Row, p.Col)
		f.Cells[x*d.Cols+y], f.HeadX, f.HeadY = d.Snake, int32(x), int32(y)
	}
	f.Cells[int(f.HeadX)*d.Cols+int(f.HeadY)] = d.Head
	return f
}

// lying returns a snake of three that heads right.
func lying(row, col int) []game.Point {
	return []game.Point{{Row: row, Col: col}, {Row: row, Col: col - 1}, {Row: row, Col: col - 2}}
}

func detect(t rapid.TB, stated Stated, sent ...wire.Frame) *Detector {
	t.Helper()
	d, err := NewDetector(stated, sent[0])
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range sent[1:] {
		_ = d.Observe(f)
	}
	return d
}

func picture(b model.Board) string {
	var out strings.Builder
	for row := range slices.Chunk(b.Tiles, b.Cols) {
		out.WriteByte('\n')
		for _, tile := range row {
			out.WriteByte(".*oO"[tile])
		}
	}
	return out.String()
}

func TestEveryDialectIsDrawnRightFromItsFirstFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := wire.Dialect{Transpose: rapid.Bool().Draw(t, "transpose")}
		solid, ring := rapid.SampledFrom([]int32{1, 3, 7, -1}), 0
		want.Walled = rapid.Bool().Draw(t, "walled")
		if want.Walled {
			want.Wall, ring = solid.Draw(t, "wall"), 1
		}
		side := rapid.IntRange(wire.MinSide+2*ring, wire.MaxSide)
		want.Rows, want.Cols = side.Draw(t, "rows"), side.Draw(t, "cols")
		want.Snake, want.Head = solid.Draw(t, "snake"), solid.Draw(t, "head")
		height, width := want.Orient(want.Rows-2*ring, want.Cols-2*ring)
		row, col := height/2, width/4+1

		d := detect(t, Stated{}, frame(want, lying(row+ring, col+ring)...))
		if b := d.Update().Board; b.Rows != height || b.Cols != width || !slices.Equal(b.Tiles[row*width:][col-2:col+1], []model.Tile{model.Body, model.Body, model.Head}) {
			t.Fatalf("the first frame is drawn as%s", picture(b))
		}
		_ = d.Observe(frame(want, lying(row+ring, col+ring+1)...))
		if got := d.Dialects(); !cmp.Equal(got[0], want) {
			t.Fatalf("after one move: %+v, want %+v first", got, want)
		}
	})
}

func TestSnakeInRowZeroStaysAmbiguousUntilItTurns(t *testing.T) {
	want := wire.Dialect{Rows: 6, Cols: 10, Snake: 1, Head: 1}
	d := detect(t, Stated{}, frame(want, lying(0, 2)...), frame(want, lying(0, 3)...))
	if got := d.Dialects(); len(got) != 4 || d.Settled() {
		t.Errorf("in row 0: %+v, want 5x12, 6x10, 10x6 and 12x5", got)
	}
	_ = d.Observe(frame(want, append([]game.Point{{Row: 1, Col: 3}}, lying(0, 3)[:2]...)...))
	if diff := cmp.Diff([]wire.Dialect{want}, d.Dialects()); diff != "" || !d.Settled() || d.Update().Own.Heading != game.Down {
		t.Errorf("after turning %v: %s", d.Update().Own.Heading, diff)
	}
}

func TestFirstMoveGivesTheOrientation(t *testing.T) {
	want := wire.Dialect{Rows: 7, Cols: 11, Snake: 1, Head: 1, Transpose: true}
	dot := func(col int) wire.Frame { return frame(want, game.Point{Row: 3, Col: col}) } // too short to show which way it lies
	d := detect(t, Stated{}, dot(2), dot(2))
	if got := d.Dialects(); len(got) != 2 || d.Settled() {
		t.Errorf("at rest: %+v, want both orientations", got)
	}
	_ = d.Observe(dot(3))
	if got := d.Dialects(); len(got) != 1 || !got[0].Transpose || d.Update().Own.Heading != game.Right {
		t.Errorf("after a move %v: %+v, want it transposed", d.Update().Own.Heading, got)
	}
}

func TestEarlyTurnDoesNotTransposeTheBoard(t *testing.T) {
	usual := wire.DefaultDialect()
	d := detect(t, Stated{}, frame(usual, lying(10, 8)...))
	d.Steered()
	_ = d.Observe(frame(usual, append([]game.Point{{Row: 11, Col: 8}}, lying(10, 8)[:2]...)...))
	if b := d.Update().Board; b.Rows != 20 || d.Update().Own.Heading != game.Down {
		t.Errorf("heading %v on%s", d.Update().Own.Heading, picture(b))
	}
}

func TestBoard(t *testing.T) {
	f := frame(wire.Dialect{Rows: 5, Cols: 7, Snake: 9, Head: 9}, lying(2, 2)...)
	f.Cells[6], f.Cells[28] = wire.Food, -5
	for want, stated := range map[string]Stated{
		"\n......*\n.......\nooO....\n.......\no......":     {},
		"\n..o.o\n..o..\n..O..\n.....\n.....\n.....\n*....": {HasTranspose: true, Dialect: wire.Dialect{Transpose: true}},
		"\n.....\n.*...\n..O.o\noo...\n.....\n...o.\n.....": {HasRows: true, HasTranspose: true, Dialect: wire.Dialect{Rows: 7}},
	} {
		if got := picture(detect(t, stated, f).Update().Board); got != want {
			t.Errorf("with %+v:%s\nwant%s", stated, got, want)
		}
	}
}

func TestMapsThatFitNoBoard(t *testing.T) {
	for want, cells := range map[string]int{"has 601 cells, which is no board": 601, "has 625 cells, which does not fit the size given": 625} {
		_, err := NewDetector(Stated{HasCols: true, Dialect: wire.DefaultDialect()}, wire.Frame{Cells: make([]int32, cells)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnyFramesGiveABoard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		index := rapid.OneOf(rapid.Int32Range(-1, 12), rapid.Int32())
		sent := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) wire.Frame {
			return wire.Frame{Cells: rapid.SliceOfN(rapid.Int32Range(0, 3), 60, 60).Draw(t, "cells"), HeadX: index.Draw(t, "x"), HeadY: index.Draw(t, "y")}
		}), 1, 4).Draw(t, "frames")
		d := detect(t, Stated{}, sent...)
		if b, dialects := d.Update().Board, d.Dialects(); b.Rows < 3 || b.Cols < 3 || d.Settled() && len(dialects) != 1 {
			t.Fatalf("%+v and the board%s", dialects, picture(b))
		}
	})
}
