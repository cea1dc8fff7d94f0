package game

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func boardOf(rows, cols int) Config {
	return Config{Rows: rows, Cols: cols, Delay: time.Second, MinDelay: time.Second}
}

func clearAhead(g *Game, k int) (n int) {
	for s := g.Snake(k); !g.Blocked(s.Head.Step(s.Heading)); s.Head = s.Head.Step(s.Heading) {
		n++
	}
	return n
}

func TestDuelStartsAHalfTurnApartOnEveryBoard(t *testing.T) {
	for rows := MinSide; rows <= MaxSide; rows++ {
		for cols := MinSide; cols <= MaxSide; cols += 1 + cols/20 {
			g, err := NewDuel(boardOf(rows, cols), 1)
			if (err != nil) != (cols < 8) {
				t.Fatalf("%dx%d: %v", rows, cols, err)
			} else if err != nil {
				continue
			}
			a, b := g.Snake(0), g.Snake(1)
			if b.Head != (Point{rows - 1 - a.Head.Row, cols - 1 - a.Head.Col}) || a.Head.Row == b.Head.Row || a.Heading != Right || b.Heading != Left ||
				clearAhead(g, 0) < 5 || len(slices.Collect(g.Food())) != 1 {
				t.Fatalf("%dx%d:\n%s", rows, cols, toPicture(g, "a", "b"))
			}
		}
	}
}

func TestSpawnLeavesEverybodyFiveClearCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, err := NewArena(boardOf(rapid.IntRange(8, 20).Draw(t, "rows"), rapid.IntRange(8, 30).Draw(t, "cols")), rapid.Uint64().Draw(t, "seed"))
		if err != nil {
			t.Fatal(err)
		}
		for k := range ArenaSnakes {
			for range 100 {
				g.Spawn(k)
			}
		}
		picture := toPicture(g, "a", "b", "c", "d", "e", "f")
		for k := range ArenaSnakes {
			if s := g.Snake(k); s.Fate == Absent && k < 3 || s.Fate == Playing && (clearAhead(g, k) < 5 || s.Length != 3 || g.Spawn(k)) {
				t.Fatalf("snake %d is %+v in\n%s", k, s, picture)
			}
			g.Remove(k)
		}
		if free := int(g.grid.rows*g.grid.cols) - arenaFoods; int(g.grid.free) != free || !g.Over() {
			t.Fatalf("%d cells are free, want %d, after clearing\n%s", g.grid.free, free, picture)
		}
	})
}

func TestHeldSnakeWaitsForAClearWayOrATurn(t *testing.T) {
	const before = `
		.  .  .  .  .  .  .  .
		a> a> aO .  .  .  .  bO
		.  .  .  .  .  .  b> b^`
	for name, test := range map[string]struct {
		then func(*Game)
		want Point
	}{
		"blocked": {func(*Game) {}, Point{1, 2}},
		"cleared": {func(g *Game) { g.Remove(1) }, Point{1, 3}},
		"turned":  {func(g *Game) { g.Turn(0, Up) }, Point{0, 2}},
	} {
		g := fromPicture(before, "a", "b")
		g.Freeze(0, 2)
		g.Freeze(1, 100)
		test.then(g)
		g.Step()
		g.Step()
		still := g.Snake(0).Head
		g.Step()
		if still != (Point{1, 2}) || g.Snake(0).Head != test.want {
			t.Errorf("%s: the head was at %v and then %v, want it to end at %v", name, still, g.Snake(0).Head, test.want)
		}
	}
}

func TestFoodComesBackOnceThereIsRoom(t *testing.T) {
	g := fromPicture("a> a> aO * b> b> bO", "a", "b")
	g.Freeze(1, 100)
	g.Step()
	g.Freeze(0, 100)
	full := len(slices.Collect(g.Food()))
	g.Remove(1)
	g.Step()
	if full != 0 || len(slices.Collect(g.Food())) != 1 {
		t.Errorf("%d foods on the full board, and then\n%s", full, toPicture(g, "a", "b"))
	}
}

func TestSpawnFindsNoRoomOnANarrowBoard(t *testing.T) {
	for cols := MinSide; cols < laneLength; cols++ {
		g, err := New(boardOf(5, cols), 1)
		if err != nil {
			t.Fatal(err)
		}
		g.Remove(0)
		if g.Spawn(0) {
			t.Errorf("a snake has 5 clear cells ahead on a board %d wide", cols)
		}
	}
}

func TestHeldSnakeDoesNotGoOnEating(t *testing.T) {
	g := fromPicture("a> a> aO * . . . .", "a")
	g.Step()
	meal := g.Snake(0).Ate
	g.Freeze(0, 2)
	g.Step()
	if !meal || g.Snake(0).Ate {
		t.Errorf("Ate was %t at the meal, and %t a tick later", meal, g.Snake(0).Ate)
	}
}
