package game

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// fates writes down what has become of each snake that did anything but move.
func fates(g *Game, letters []string) string {
	var lines []string
	for k, letter := range letters {
		switch s := g.Snake(k); {
		case s.Fate == HitRival || s.Fate == HeadOn:
			lines = append(lines, fmt.Sprintf("%s %v: %s", letter, s.Fate, letters[s.Killer]))
		case s.Fate != Playing:
			lines = append(lines, fmt.Sprintf("%s %v", letter, s.Fate))
		case s.Ate:
			lines = append(lines, letter+" ate")
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func TestCollisionPictures(t *testing.T) {
	tests := []struct {
		name, before string
		frozen       string // a snake that has yet to start
		after, fates string // a new food lands at random, so "after" leaves it out
	}{
		{name: "side by side", before: `
				a> a> aO .
				b> b> bO .`, after: `
				.  a> a> aO
				.  b> b> bO`},
		{name: "on one cell, equals both die",
			before: "a> a> aO . bO b< b<",
			after:  ".  .  .  . .  .  .", fates: "a hit a rival head-on: b; b hit a rival head-on: a"},
		{name: "on one cell, the longer lives",
			before: "a> a> a> aO .  bO b< b<",
			after:  ".  a> a> a> aO .  .  .", fates: "b hit a rival head-on: a"},
		{name: "swapping cells, equals both die",
			before: "a> a> aO bO b< b<",
			after:  ".  .  .  .  .  .", fates: "a hit a rival head-on: b; b hit a rival head-on: a"},
		{name: "swapping cells, the longer lives, and the loser's body does not block it",
			before: "a> a> a> aO bO b< b<",
			after:  ".  a> a> a> aO .  .", fates: "b hit a rival head-on: a"},
		{name: "on food, only the survivor eats",
			before: "a> a> a> aO *  bO b< b<",
			after:  "a> a> a> a> aO .  .  .", fates: "a ate; b hit a rival head-on: a"},
		{name: "on food, equals die and the food stays",
			before: "a> a> aO * bO b< b<",
			after:  ".  .  .  * .  .  .", fates: "a hit a rival head-on: b; b hit a rival head-on: a"},
		{name: "of three on one cell, the strictly longest lives", before: `
				a> a> a> aO .  bO b< b<
				.  .  .  .  cO .  .  .
				.  .  .  c> c^ .  .  .`, after: `
				.  a> a> a> aO .  .  .
				.  .  .  .  .  .  .  .
				.  .  .  .  .  .  .  .`, fates: "b hit a rival head-on: a; c hit a rival head-on: a"},
		{name: "of three on one cell, two equal longest take the third with them", before: `
				a> a> a> aO .  bO b< b< b<
				.  .  .  .  cO .  .  .  .
				.  .  .  c> c^ .  .  .  .`, after: `
				.  .  .  .  .  .  .  .  .
				.  .  .  .  .  .  .  .  .
				.  .  .  .  .  .  .  .  .`, fates: "a hit a rival head-on: b; b hit a rival head-on: a; c hit a rival head-on: a"},
		{name: "a body is fatal, however short its snake", before: `
				.  .  .  .  .
				.  .  .  .  bO
				a> a> a> aO b^
				.  .  .  .  b^`, after: `
				.  .  .  .  bO
				.  .  .  .  b^
				.  .  .  .  b^
				.  .  .  .  .`, fates: "a hit a rival: b"},
		{name: "the cell that a head has just left is body", before: `
				.  .  .  .  .
				a> a> a> aO bO
				.  .  .  b> b^`, after: `
				.  .  .  .  bO
				.  .  .  .  b^
				.  .  .  .  b^`, fates: "a hit a rival: b"},
		{name: "a rival's leaving tail is safe",
			before: "a> a> aO b> b> bO .",
			after:  ".  a> a> aO b> b> bO"},
		{name: "its tail stays if it eats",
			before: "a> a> aO b> b> bO *",
			after:  ".  .  .  b> b> b> bO", fates: "a hit a rival: b; b ate"},
		{name: "its tail leaves if it dies for the food",
			before: "a> a> aO b> b> bO *  cO c< c< c<",
			after:  ".  a> a> aO .  .  cO c< c< c< c<", fates: "b hit a rival head-on: c; c ate"},
		{name: "a dying body blocks for that tick", before: `
				.  .  .  bO
				a> a> aO b^
				.  .  .  b^`, after: `
				.  .  .  .
				.  .  .  .
				.  .  .  .`, fates: "a hit a rival: b; b hit a wall"},
		{name: "a head-on loser's body blocks everybody else", before: `
				a> a> a> aO bO b< b<
				.  .  .  .  .  cO .
				.  .  .  .  c> c^ .`, after: `
				.  a> a> a> aO .  .
				.  .  .  .  .  .  .
				.  .  .  .  .  .  .`, fates: "b hit a rival head-on: a; c hit a rival: b"},
		{name: "winning head-on is no use inside a third snake", before: `
				.  .  .  .  .  .  .  .
				.  .  .  .  cO .  .  .
				a> a> a> aO c^ bO b< b<
				.  .  .  .  c^ .  .  .`, after: `
				.  .  .  .  cO .  .  .
				.  .  .  .  c^ .  .  .
				.  .  .  .  c^ .  .  .
				.  .  .  .  .  .  .  .`, fates: "a hit a rival: c; b hit a rival head-on: a"},
		{name: "each runs into the other's body", before: `
				av .  .  .
				av bO b< .
				a> aO b^ .
				.  .  b^ .`, after: `
				.  .  .  .
				.  .  .  .
				.  .  .  .
				.  .  .  .`, fates: "a hit a rival: b; b hit a rival: a"},
		{name: "two at the wall have not met", before: `
				a> a> a> aO
				.  b> b> bO`, after: `
				.  .  .  .
				.  .  .  .`, fates: "a hit a wall; b hit a wall"},
		{name: "its own body", before: `
				av .  .  b> b> bO .
				av aO a< .  .  .  .
				a> a> a^ .  .  .  .`, after: `
				.  .  .  .  b> b> bO
				.  .  .  .  .  .  .
				.  .  .  .  .  .  .`, fates: "a hit itself"},
		{name: "a frozen snake's head is just body", frozen: "b",
			before: "a> a> a> aO bO b< b<",
			after:  ".  .  .  .  bO b< b<", fates: "a hit a rival: b"},
		{name: "a frozen snake's tail stays", frozen: "b",
			before: "a> a> aO b> b> bO .",
			after:  ".  .  .  b> b> bO .", fates: "a hit a rival: b"},
	}
	for _, tt := range tests {
		letters := slices.DeleteFunc([]string{"a", "b", "c"}, func(l string) bool { return !strings.Contains(tt.before, l) })
		for order := range 2 * len(letters) { // every order of two or three
			letters = append(letters[1:], letters[0])
			if order == len(letters) {
				slices.Reverse(letters)
			}
			g := fromPicture(tt.before, letters...)
			if tt.frozen != "" {
				g.Freeze(slices.Index(letters, tt.frozen), 1)
			}
			g.Step()
			got := toPicture(g, letters...)
			if strings.Contains(tt.fates, " ate") {
				got = strings.Replace(got, "*", ".", 1)
			}
			if want := join(fields(tt.after)); got != want || fates(g, letters) != tt.fates {
				t.Errorf("%s, in the order %v: got %q and\n%swant %q and\n%s", tt.name, letters, fates(g, letters), got, tt.fates, want)
			}
		}
	}
}

// renumbered returns a copy of g in which snake k is g's snake order[k].
func renumbered(g *Game, order []int) *Game {
	twin := *g.Clone()
	for k, from := range order {
		twin.snakes[k] = g.snakes[from].Clone()
		for p := range g.Body(from) {
			(*twin.owners)[g.grid.cellAt(p)] = uint8(k)
		}
	}
	return &twin
}

func TestOrderOfSnakesNeverChangesAnOutcome(t *testing.T) {
	seen := map[Fate]int{}
	rapid.Check(t, func(t *rapid.T) {
		c := Config{Rows: rapid.IntRange(8, 10).Draw(t, "rows"), Cols: rapid.IntRange(8, 10).Draw(t, "cols"), Delay: time.Second, MinDelay: time.Second}
		g, err := NewArena(c, rapid.Uint64().Draw(t, "seed"))
		if err != nil {
			t.Fatal(err)
		}
		order, letters := rapid.Permutation([]int{0, 1, 2, 3, 4, 5}).Draw(t, "order"), strings.Split("abcdef", "")
		var twinLetters []string
		for _, from := range order {
			twinLetters = append(twinLetters, letters[from])
		}
		twin := renumbered(g, order)

		for range 200 {
			for k, from := range order {
				if g.Spawn(from) != twin.Spawn(k) {
					t.Fatal("only one of the games has room for a new snake")
				}
				// They all make for the same food, and so for each other.
				d := Direction(rapid.IntRange(0, 3).Draw(t, "direction"))
				if head, food := g.Snake(from).Head, g.grid.point(g.foods[0]); head.Step(d).Distance(food) > head.Distance(food) {
					d = (d + 2) % 4
				}
				g.Turn(from, d)
				twin.Turn(k, d)
			}
			before := toPicture(g, letters...)
			g.Step()
			twin.Step()
			got, want := toPicture(twin, twinLetters...)+fates(twin, twinLetters), toPicture(g, letters...)+fates(g, letters)
			if got != want || strings.Contains(got, "?") {
				t.Fatalf("from\n%sgot\n%s\nand in the other order\n%s", before, want, got)
			}
			for k := range order {
				seen[g.Snake(k).Fate]++
			}
		}
	})
	if seen[HeadOn] == 0 || seen[HitRival] == 0 || seen[HitWall] == 0 {
		t.Errorf("the games came only to %v", seen)
	}
}
