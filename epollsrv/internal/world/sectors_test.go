package world

import (
	"math/rand/v2"
	"slices"
	"testing"

	"netsnake/game"
)

func TestAWindowHasTheSnakesThatOwnItsCells(t *testing.T) {
	w, dice := populated(MaxSnakes), rand.New(rand.NewPCG(1, 1))
	for tick := range 30 {
		wander(w, MaxSnakes, dice)
		w.Step(OneByOne)
		w.Remove(dice.IntN(MaxSnakes))
		for range 50 {
			window := w.Window(game.Point{Row: dice.IntN(w.Rows), Col: dice.IntN(w.Cols)}, 1+dice.IntN(128), 1+dice.IntN(192))
			var want []uint16
			for p := range w.Bodies.In(window) {
				want = append(want, uint16(w.Owner(p)))
			}
			slices.Sort(want)
			if got := w.AppendSnakesIn(nil, window); !slices.Equal(got, slices.Compact(want)) {
				t.Fatalf("on tick %d, %v has %v, want %v", tick, window, got, want)
			}
		}
	}
}
