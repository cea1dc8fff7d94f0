package world

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"netsnake/game"
	"netsnake/wire/live"
)

func populated(snakes int) *World {
	w := New(0, 0, time.Second, 1)
	for i := range snakes {
		w.Add(live.Label{Name: fmt.Sprint(i)})
	}
	return w
}

// wander spawns the first so many snakes, and turns them at random and before a crash.
func wander(w *World, snakes int, dice *rand.Rand) {
	for id := range snakes {
		if s := w.Alive(id); s == nil {
			if w.Spawn(id) {
				w.Freeze(id, 3)
			}
		} else if w.Blocked(s.Head.Step(s.Heading)) || dice.IntN(10) == 0 {
			w.Turn(id, (s.Heading+game.Direction(1+2*dice.IntN(2)))%4)
		}
	}
}

func TestTheBoardGrowsAndShrinksWithItsPopulation(t *testing.T) {
	w, dice := populated(400), rand.New(rand.NewPCG(1, 1))
	if cells := w.Rows * w.Cols; cells < 400*cellsPerSnake || cells > 440*cellsPerSnake {
		t.Errorf("400 snakes have %dx%d cells", w.Rows, w.Cols)
	}
	for tick := range 2000 {
		snakes := max(400-tick, 5)
		if w.Population() > snakes {
			w.Free(snakes)
		}
		wander(w, snakes, dice)
		w.Step(OneByOne)
		rows := w.Rows
		if tick%7 == 0 {
			w.Survey()
		}
		parts := 0
		for id := range w.Snakes {
			for p := range w.Body(id) {
				parts++
				if w.Owner(p) != id || w.Food.Has(p) || w.Rows < rows && (p.Row+wallMargin >= w.Rows || p.Col+wallMargin >= w.Cols) {
					t.Fatalf("tick %d: the cell %v of snake %d is wrong, in %dx%d", tick, p, id, w.Rows, w.Cols)
				}
			}
		}
		if parts != w.Bodies.Count {
			t.Fatalf("tick %d: the snakes have %d cells, and the board %d", tick, parts, w.Bodies.Count)
		}
	}
	if w.size != spareSizes {
		t.Errorf("5 snakes have %dx%d cells", w.Rows, w.Cols)
	}
}

func TestASpawnIsClearOfEverything(t *testing.T) {
	w, dice := populated(200), rand.New(rand.NewPCG(1, 1))
	for range 300 {
		wander(w, 199, dice)
		w.Step(OneByOne)
		w.Remove(199)
		if !w.Spawn(199) {
			continue
		}
		s, body := w.Snakes[199], slices.Collect(w.Body(199))
		for p := range w.Bodies.In(w.Window(s.Head, 31, 31)) {
			if w.Owner(p) != 199 && slices.ContainsFunc(body, func(own game.Point) bool { return own.Distance(p) <= spawnMargin }) {
				t.Fatalf("it spawned at %v, beside %v", body, p)
			}
		}
		for i, p := 0, s.Head.Step(s.Heading); i < runway+spawnMargin; i, p = i+1, p.Step(s.Heading) {
			if w.Blocked(p) {
				t.Fatalf("it spawned at %v, facing %v", body, p)
			}
		}
	}
	if w.Snakes[199].Life == 0 {
		t.Error("it never spawned")
	}
}

func TestACrashedSnakeBecomesFoodUpToACap(t *testing.T) {
	w := New(0, 0, time.Second, 1)
	var body []game.Point
	for i := range 4 * maxRemains {
		body = append(body, game.Point{Row: i / w.Cols, Col: i % w.Cols})
	}
	for _, c := range []struct{ length, want int }{{3, 0}, {20, 9}, {len(body), maxRemains}} {
		w.Food.CopyFrom(new(Bitmap), w.Food.Rect, nil)
		w.leaveRemains(body[:c.length])
		if w.Food.Count != c.want {
			t.Errorf("a snake of %d left %d, want %d", c.length, w.Food.Count, c.want)
		}
	}

	w = populated(1)
	for range 200 {
		w.place(0, game.Point{Row: int(w.lives) % w.Rows}, slices.Repeat([]game.Direction{game.Right}, 20)...)
		for w.Alive(0) != nil {
			w.Step(OneByOne)
		}
	}
	if stock := w.Rows * w.Cols / cellsPerFood; w.Food.Count <= stock || w.Food.Count > foodCapTimes*stock {
		t.Errorf("after many crashes there is %d food, and the stock is %d", w.Food.Count, stock)
	}
}

func TestASurveyRanksTheSnakesAndNamesTheWorstCrash(t *testing.T) {
	w := populated(12)
	for id := range 12 {
		path := slices.Repeat([]game.Direction{game.Right}, 2+id/2)
		w.place(id, game.Point{Row: 2 * id, Col: 22 - len(path)}, path...)
		if id == 0 || id == 3 {
			w.Turn(id, game.Up)
		} else {
			w.Freeze(id, 100)
		}
	}
	for range 2 {
		w.Step(OneByOne)
	}
	w.Survey()
	var leaders []int
	for _, l := range w.Overview.Leaders {
		leaders = append(leaders, l.ID)
	}
	if want := []int{10, 11, 8, 9, 6, 7, 4, 5, 2, 1}; !slices.Equal(leaders, want) || w.Snakes[2].Rank != 9 {
		t.Errorf("the leaders are %v, want %v", leaders, want)
	}
	if c := w.Overview.Crash; c.Victim.Name != "3" || c.KilledBy.Name != "2" {
		t.Errorf("the crash is %+v", c)
	}
	if m := w.Overview.Minimap; m[live.MinimapCols+7] == 0 || m[len(m)-1] != 0 {
		t.Errorf("the minimap is %v", m)
	}
}

func TestACrowdHasRoomAtOnceAndFewerOverviews(t *testing.T) {
	w := New(0, 0, time.Second, 1)
	for range crowd + 1 {
		w.Add(live.Label{})
	}
	before := w.Surveys
	w.Survey()
	if cells := w.Rows * w.Cols; cells < crowd*cellsPerSnake {
		t.Errorf("it has %d cells", cells)
	}
	for range 8 {
		w.Survey()
	}
	if overviews := w.Surveys - before; overviews != 3 {
		t.Errorf("9 surveys made %d overviews", overviews)
	}
}
