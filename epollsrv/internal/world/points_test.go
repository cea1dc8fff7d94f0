package world

import (
	"slices"
	"testing"

	"netsnake/game"
)

// crashInto has a snake of some length run into the side of snake 0, which is frozen.
func crashInto(w *World, length int) {
	w.Food.CopyFrom(new(Bitmap), w.Food.Rect, nil)
	w.place(1, game.Point{Row: 20 - length, Col: 11}, slices.Repeat([]game.Direction{game.Down}, length-1)...)
	w.Step(OneByOne)
}

func TestARivalsCrashEarnsPoints(t *testing.T) {
	w := populated(2)
	w.place(0, game.Point{Row: 20, Col: 10}, game.Right, game.Right)
	w.Freeze(0, 99)
	var earned []int
	for _, length := range []int{3, leastWorthy - 1, 10, 10, 10, 10, 20} {
		before := w.Snake(0).Score
		crashInto(w, length)
		earned = append(earned, w.Snake(0).Score-before)
	}
	const ten = 10 * pointsPerCell
	if want := []int{0, 0, ten, ten * 3 / 2, 2 * ten, 2 * ten, 4 * ten}; !slices.Equal(earned, want) || w.Snakes[0].Rivals != 5 {
		t.Errorf("got %v for %d rivals, want %v", earned, w.Snakes[0].Rivals, want)
	}
	w.place(1, game.Point{Row: 5, Col: 5}, slices.Repeat([]game.Direction{game.Right}, 20)...)
	w.Survey()
	if w.Leader() != 0 || w.Snakes[0].BestRank != 1 {
		t.Errorf("the leaders are %+v", w.Overview.Leaders)
	}
}

func TestADashDropsItsCostAsFood(t *testing.T) {
	w, tail := populated(1), game.Point{Row: 20, Col: 10}
	w.Food.CopyFrom(new(Bitmap), w.Food.Rect, nil)
	w.place(0, tail, slices.Repeat([]game.Direction{game.Right}, 9)...)
	w.Food.put(game.Point{Row: 20, Col: 20}, true)
	w.Food.put(game.Point{Row: 20, Col: 21}, true)
	w.Dash(0)
	w.Step(OneByOne)
	s := w.Snakes[0]
	if s.Head.Col != 21 || s.Meals != 2 || s.Length != 12-game.DashCost || s.Score != (9-game.DashCost)*game.MealScore || !w.Food.Has(tail) {
		t.Errorf("got %+v", s)
	}
}
