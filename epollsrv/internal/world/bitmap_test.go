package world

import (
	"math/rand/v2"
	"slices"
	"testing"

	"netsnake/game"
)

func TestACopyOfABitmapGivesTheCellsThatHaveChanged(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	var board, view Bitmap
	board.CopyFrom(new(Bitmap), Rect{Rows: 40, Cols: 200}, nil)
	had := map[game.Point]bool{}
	for range 300 {
		for range 100 {
			board.put(game.Point{Row: dice.IntN(board.Rows), Col: dice.IntN(board.Cols)}, dice.IntN(2) == 0)
		}
		r := Rect{game.Point{Row: dice.IntN(60) - 15, Col: dice.IntN(300) - 80}, 1 + dice.IntN(30), 1 + dice.IntN(150)} // it may reach outside
		has := map[game.Point]bool{}
		var want []game.Point
		for i := range r.Rows * r.Cols {
			p := game.Point{Row: r.Corner.Row + i/r.Cols, Col: r.Corner.Col + i%r.Cols}
			if board.Has(p) {
				has[p] = true
			}
			if has[p] != had[p] {
				want = append(want, p)
			}
		}
		if got := view.CopyFrom(&board, r, nil); !slices.Equal(got, want) || view.Count != len(has) {
			t.Fatalf("in %v, it has %d cells and the changes %v, want %d and %v", r, view.Count, got, len(has), want)
		}
		had = has
	}
}
