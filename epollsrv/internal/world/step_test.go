package world

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"netsnake/game"
	"netsnake/wire/live"
)

// An arena of the same size is the model. Its snakes are steered at one another, so that all kinds of crash come up.
func TestAWorldHasTheRulesOfAnArena(t *testing.T) {
	fates := map[game.Fate]int{}
	for seed := range uint64(20) {
		w, dice := New(0, 0, seed), rand.New(rand.NewPCG(seed, 0))
		g, err := game.NewArena(game.Config{Rows: w.Rows, Cols: w.Cols, Delay: time.Second, MinDelay: time.Second}, seed)
		if err != nil {
			t.Fatal(err)
		}
		for range g.Snakes() {
			w.Add(live.Label{})
		}
		for range 2000 {
			w.Food.CopyFrom(new(Bitmap), w.Food.Rect)
			for food := range g.Food() {
				w.Food.put(food, true)
			}
			for k := range g.Snakes() {
				if g.Spawn(k) {
					hold := dice.IntN(5)
					g.Hold(k, hold)
					w.place(k, slices.Collect(g.Body(k))[0], g.Snake(k).Heading, hold)
				}
				if d := pursue(g, k, dice); g.Turn(k, d) != w.Turn(k, d) {
					t.Fatalf("seed %d, tick %d: only one took the turn", seed, g.Tick())
				}
			}
			g.Step()
			w.Step()
			for k := range g.Snakes() {
				got, want := w.Snakes[k].Snake, g.Snake(k)
				if fates[want.Fate]++; want.Fate == game.HeadOn && w.Snakes[got.Killer].Length == g.Snake(want.Killer).Length {
					got.Killer = want.Killer // of two that are as long, either will do
				}
				if got != want || !slices.Equal(w.Snakes[k].Body, slices.Collect(g.Body(k))) {
					t.Fatalf("seed %d, tick %d: snake %d is %+v, and in the arena %+v", seed, g.Tick(), k, got, want)
				}
			}
		}
	}
	for _, fate := range []game.Fate{game.HitWall, game.HitSelf, game.HitRival, game.HeadOn} {
		if fates[fate] < 5 {
			t.Errorf("%q came up %d times", fate, fates[fate])
		}
	}
}

// pursue goes mostly for the first food, which all the snakes then fight over.
func pursue(g *game.Game, k int, dice *rand.Rand) game.Direction {
	d, head := game.Direction(dice.IntN(4)), g.Snake(k).Head
	food := slices.Collect(g.Food())[0]
	for i := 0; i < 4 && dice.IntN(12) > 0 && head.Step(d).Distance(food) > head.Distance(food); i++ {
		d = (d + 1) % 4
	}
	return d
}

func TestTheLongestSnakeEatsWithoutGrowing(t *testing.T) {
	w := New(0, 0, 1)
	id := w.Add(live.Label{})
	w.place(id, game.Point{Row: 5, Col: 5}, game.Right, 0)
	w.Snakes[id].Length = MaxLength
	w.Food.put(game.Point{Row: 5, Col: 8}, true)
	if w.Step(); len(w.Snakes[id].Body) != game.StartLength || w.Snakes[id].Score != game.MealScore {
		t.Errorf("got %+v", w.Snakes[id])
	}
}
