package world

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"netsnake/epollsrv/internal/archive"
	"netsnake/game"
	"netsnake/wire/live"
)

func TestTheLongestSnakeEatsWithoutGrowing(t *testing.T) {
	w := New(200, 200, time.Second, 1)
	id := w.Add(live.Label{})
	path := make([]game.Direction, MaxLength-1)
	for i := range path { // to and fro, 100 cells to a row
		path[i] = []game.Direction{game.Right, game.Left}[i/100%2]
		if i%100 == 99 {
			path[i] = game.Down
		}
	}
	w.place(id, game.Point{Row: 5, Col: 5}, path...)
	w.Food.put(w.Snake(id).Head.Step(w.Snake(id).Heading), true)
	before := w.Snake(id).Score
	w.Step(OneByOne)
	if s := w.Snakes[id]; s.Length != MaxLength || w.Bodies.Count != MaxLength || s.Score != before+game.MealScore || s.Action != live.Slid {
		t.Errorf("got %+v", s)
	}
}

func TestALoadedWorldPlaysOnAsTheSavedOneDoes(t *testing.T) {
	w, loaded := populated(100), new(World)
	play := func(w *World, seed uint64) {
		dice := rand.New(rand.NewPCG(seed, 1))
		for range 100 {
			w.Step(OneByOne)
			w.Survey()
			wander(w, 100, dice)
		}
	}
	play(w, 1)
	saved, err := archive.Save(func(a *archive.Archive) { Serialize(a, w) })
	if err := errors.Join(err, archive.Load(saved, func(a *archive.Archive) { Serialize(a, loaded) })); err != nil {
		t.Fatal(err)
	}
	play(w, 2)
	play(loaded, 2)
	if !slices.Equal(w.Snakes, loaded.Snakes) || !slices.Equal(w.Food.Words, loaded.Food.Words) {
		t.Error("they have come apart")
	}
}

func TestAStepIsTheSameInAnyOrder(t *testing.T) {
	const snakes = 300
	backwards := func(n int, work func(i int)) { OneByOne(n, func(i int) { work(n - 1 - i) }) }
	worlds, fates := []*World{populated(snakes), populated(snakes)}, map[game.Fate]int{}
	for tick := range 1000 {
		for i, forEach := range []game.ForEach{OneByOne, backwards} {
			w, dice := worlds[i], rand.New(rand.NewPCG(uint64(tick), 1))
			wander(w, snakes, dice)
			for id := range snakes {
				w.SetLag(id, id%(game.MaxLag+1))
				if dice.IntN(10) == 0 {
					w.Dash(id)
				}
			}
			w.Step(forEach)
		}
		if !slices.Equal(worlds[0].Snakes, worlds[1].Snakes) {
			t.Fatalf("they came apart on tick %d", tick)
		}
		for _, s := range worlds[0].Snakes {
			fates[s.Fate]++
		}
	}
	if fates[game.HeadOn] == 0 || fates[game.HitRival] == 0 {
		t.Errorf("the fates were %v", fates)
	}
}
