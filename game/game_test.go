package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"netsnake/game"
)

func config(rows, cols int) game.Config {
	return game.Config{Rows: rows, Cols: cols, Delay: 300 * time.Millisecond, MinDelay: 80 * time.Millisecond}
}

func mustNew(t rapid.TB, c game.Config, seed uint64) *game.Game {
	t.Helper()
	g, err := game.New(c, seed)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// tour steers round every cell of a board with an even number of rows: to and
// fro along the rows, then back along column 0. The starting row runs right.
func tour(c game.Config, s game.Snake) game.Direction {
	row, col := s.Head.Row, s.Head.Col
	onward, back := game.Down, game.Up
	if c.Rows/2%2 == 1 {
		row, onward, back = c.Rows-1-row, back, onward
	}
	switch {
	case col == 0 && row > 0:
		return back
	case row%2 == 0 && col < c.Cols-1:
		return game.Right
	case row%2 == 1 && (col > 1 || row == c.Rows-1):
		return game.Left
	}
	return onward
}

func stepOnTour(g *game.Game, c game.Config) {
	g.Turn(0, tour(c, g.Snake(0)))
	g.Step()
}

func TestFillsTheBoardAndWins(t *testing.T) {
	for _, c := range []game.Config{config(6, 5), config(8, 8), config(20, 30)} {
		g, n := mustNew(t, c, 1), c.Rows*c.Cols
		for ticks := 0; !g.Over() && ticks < n*n; ticks++ {
			stepOnTour(g, c)
		}
		s := g.Snake(0)
		if s.Fate != game.Won || s.Length != n || s.Score != 10*(n-3) || !s.Ate || g.Delay() != c.MinDelay {
			t.Errorf("%dx%d ended as %+v with delay %v", c.Rows, c.Cols, s, g.Delay())
		}
		if food := slices.Collect(g.Food()); len(food) != 0 {
			t.Errorf("%dx%d: food at %v on a full board", c.Rows, c.Cols, food)
		}
	}
}

func TestStartsOnEveryAllowedSize(t *testing.T) {
	for rows := 5; rows <= 128; rows++ {
		for cols := 5; cols <= 128; cols++ {
			g := mustNew(t, config(rows, cols), 1)
			s, body := g.Snake(0), slices.Collect(g.Body(0))
			tail := game.Point{Row: rows / 2, Col: s.Head.Col - 2}
			if len(body) != 3 || body[0] != tail || s.Head.Row != tail.Row || s.Head.Col > (cols-1)/2 || s.Heading != game.Right {
				t.Fatalf("%dx%d starts as %+v on %v", rows, cols, s, body)
			}
		}
	}
}

func TestRefusesBadConfigs(t *testing.T) {
	for want, c := range map[string]game.Config{
		"has 4x30":         config(4, 30),
		"has 20x129":       config(20, 129),
		"minimum delay 0s": {Rows: 5, Cols: 5},
		"minimum delay 2s": {Rows: 5, Cols: 5, Delay: time.Second, MinDelay: 2 * time.Second},
	} {
		if _, err := game.New(c, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("New(%+v) = %v, want an error with %q", c, err, want)
		}
	}
}

func TestIgnoresADirectionThatDoesNotExist(t *testing.T) {
	if mustNew(t, config(5, 5), 1).Turn(0, 4) {
		t.Error("direction 4 was queued")
	}
}

// People share seeds, so a seed's game must not change with the platform or
// the Go release.
func TestASeedAlwaysGivesTheSameFood(t *testing.T) {
	c := config(20, 30)
	g := mustNew(t, c, 7625)
	got := slices.Collect(g.Food())
	for len(got) < 5 && !g.Over() {
		stepOnTour(g, c)
		if g.Snake(0).Ate {
			got = slices.AppendSeq(got, g.Food())
		}
	}
	if want := "[{9 27} {1 26} {0 10} {7 8} {2 2}]"; fmt.Sprint(got) != want {
		t.Errorf("food fell on %v, want %s", got, want)
	}
}

func TestFoodFallsEvenly(t *testing.T) {
	const free, each = 9*9 - 3, 1000 // more than one word of the board's bitmap
	counts := map[game.Point]int{}
	for seed := range uint64(free * each) {
		for p := range mustNew(t, config(9, 9), seed).Food() {
			counts[p]++
		}
	}
	if len(counts) != free {
		t.Errorf("food fell on %d cells, want %d", len(counts), free)
	}
	for p, n := range counts {
		if n < each*85/100 || n > each*115/100 { // about 5 standard deviations
			t.Errorf("food fell on %v %d times, want about %d", p, n, each)
		}
	}
}

// BenchmarkStep compares a tick of a short snake with one of a long snake.
func BenchmarkStep(b *testing.B) {
	for _, length := range []int{3, 8000} {
		b.Run(fmt.Sprint("length=", length), func(b *testing.B) {
			c := config(128, 128)
			g := mustNew(b, c, 1)
			for g.Snake(0).Length < length {
				stepOnTour(g, c)
			}
			game.RemoveFood(g)
			for b.Loop() {
				stepOnTour(g, c)
			}
			if g.Over() {
				b.Fatal("the snake crashed")
			}
		})
	}
}
