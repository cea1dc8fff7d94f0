package game

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestGracePictures(t *testing.T) {
	const crossing = `
		.  .  .  .  bO .
		.  .  .  .  b^ .
		.  a> a> aO b^ .
		.  .  .  .  b^ .`
	for _, tt := range []struct {
		name, before string
		lagOfA       int
		ticks        int
		want         string // after each tick, a's head and then b's: m for a move, s for a stand, x for a crash
	}{
		{name: "with no lag, a body kills", before: crossing, ticks: 1, want: "xx"},
		{name: "a cell that it has seen taken kills", before: crossing, lagOfA: 2, ticks: 1, want: "xx"},
		{name: "a cell that it has yet to see taken stops it until it has", before: `
			.  .  .  .  .
			.  .  .  .  .
			.  .  .  .  .
			.  a> a> aO bO
			.  .  .  .  b^
			.  .  .  .  b^
			.  .  .  .  b^`, lagOfA: 2, ticks: 3, want: "sm sm xm"},
		{name: "a cell that was taken earlier stops it for less", before: `
			.  .  .  .  .
			.  .  .  .  .
			.  .  .  .  bO
			.  a> a> aO b^
			.  .  .  .  b^
			.  .  .  .  b^
			.  .  .  .  b^`, lagOfA: 2, ticks: 2, want: "sm xm"},
		{name: "it goes on if the rival has passed", before: `
			.  .  .  .  .  .
			.  .  .  .  .  .
			.  .  .  .  .  .
			.  .  .  .  .  .
			.  a> a> aO bO .
			.  .  .  .  b^ .
			.  .  .  .  b^ .`, lagOfA: 3, ticks: 4, want: "sm sm sm mm"},
		{name: "a wall kills", before: "b> b> bO . . . . a> a> aO", lagOfA: 3, ticks: 1, want: "xm"},
		{name: "a head-on that it would win needs no grace", before: "a> a> a> aO . bO b< b<", lagOfA: 3, ticks: 1, want: "mx"},
		{name: "whoever it would block by standing stands too", before: "a> a> aO bO b< b< b<", lagOfA: 2, ticks: 3, want: "ss ss xm"},
	} {
		for _, letters := range [][]string{{"a", "b"}, {"b", "a"}} {
			g := fromPicture(tt.before, letters...)
			a, b := slices.Index(letters, "a"), slices.Index(letters, "b")
			g.snakes[a].SetGrace(Grace{Lag: uint8(tt.lagOfA)})
			g.snakes[b].SetGrace(Grace{Taken: [MaxLag]uint8{1, 1, 1}})
			var got []string
			for range tt.ticks {
				g.Step()
				got = append(got, outcome(g.Snake(a))+outcome(g.Snake(b)))
			}
			if strings.Join(got, " ") != tt.want {
				t.Errorf("%s, in the order %v: got %s, want %s", tt.name, letters, got, tt.want)
			}
		}
	}
}

func outcome(s Snake) string {
	switch {
	case s.Fate.Crashed():
		return "x"
	case s.Standing > 0:
		return "s"
	}
	return "m"
}

func TestAStandTakesItsTurnBack(t *testing.T) {
	g := fromPicture(`
		b> b> bO .  .  .
		a> a> aO .  .  .
		.  .  .  .  .  .`, "a", "b")
	g.SetLag(0, 1)
	g.Turn(0, Up)
	g.Turn(0, Right)
	g.Step()
	if s := g.Snake(0); !s.Balked || s.Heading != Right || !g.Turn(0, Down) {
		t.Fatalf("after its turn: %+v", s)
	}
	g.Step()
	if s := g.Snake(0); s.Head != (Point{Row: 2, Col: 2}) {
		t.Errorf("after its answer: %+v", s)
	}
}

// The lags change at random, as those of clients that feign them might.
func TestNoSnakeStandsForEverAndAReplicaFollows(t *testing.T) {
	stands := 0
	for seed := range uint64(20) {
		g, _ := NewArena(Config{Rows: 8, Cols: 10, Delay: time.Second, MinDelay: time.Second}, seed)
		g.Record()
		replica, dice := g.Replica(), rand.New(rand.NewPCG(seed, 9))
		var still [ArenaSnakes]int
		for range 500 {
			for k := range g.Snakes() {
				g.Spawn(k)
				g.SetLag(k, dice.IntN(9))
				g.Turn(k, Direction(dice.IntN(8)))
			}
			g.Step()
			for _, e := range g.TakeEvents(nil) {
				if err := replica.Apply(e); err != nil {
					t.Fatal(err)
				}
			}
			if !bytes.Equal(g.AppendReplica(nil), replica.AppendReplica(nil)) {
				t.Fatalf("with seed %d the replica differs at tick %d", seed, g.Tick())
			}
			for k := range still {
				s := g.Snake(k)
				still[k] = (still[k] + 1) * min(s.Standing, 1)
				stands += min(s.Standing, 1)
				if s.Standing > MaxLag || still[k] > maxStands*MaxLag {
					t.Fatalf("with seed %d a snake has stood for %d ticks: %+v", seed, still[k], s)
				}
			}
		}
	}
	if stands < 1000 {
		t.Errorf("snakes stood on only %d ticks", stands)
	}
}

// Otherwise a prediction would play the player's answer too soon, and invite a turn for a cell that the snake has yet to reach.
func TestAGuessedRivalThatStandsInTheWayIsStillUnseen(t *testing.T) {
	g := fromPicture("a> a> a> aO bO b< b<", "a", "b")
	g.SetLag(0, 3)
	g.snakes[1].SetGrace(Grace{Guessed: true, Taken: [MaxLag]uint8{1, 1, 1}})
	g.Step()
	if s := g.Snake(0); s.Standing != 3 {
		t.Errorf("got %+v", s)
	}
}

func TestAnAnswerIntoARivalIsTakenBack(t *testing.T) {
	g := fromPicture(`
		b> b> b> b> b> b> b> b> b> bv . . . . . . . .
		.  .  .  .  .  .  a> a> aO bO . . . . . . . .
		.  .  .  .  .  .  .  .  .  .  . . . . . . . .`, "a", "b")
	g.SetLag(0, 1)
	g.snakes[1].SetGrace(Grace{Taken: [MaxLag]uint8{1, 1, 1}})
	g.Turn(1, Right)
	var got string
	for range maxStands + 1 {
		g.Step()
		got += outcome(g.Snake(0))
		g.Turn(0, Up)
	}
	if got != strings.Repeat("s", maxStands)+"x" {
		t.Errorf("got %s", got)
	}
}

func TestTeammatesStandForEachOtherForAsLongAsItTakes(t *testing.T) {
	for picture, teamOfB := range map[string]int{"a> a> a> aO . bO b< b<": 1, "a> a> a> aO bO b< b<": 1, "a> a> a> aO . . . bO b< b<": 2} {
		g := fromPicture(picture, "a", "b")
		g.SetTeam(0, 1)
		g.SetTeam(1, teamOfB)
		for range 3 * maxStands {
			g.Step()
		}
		if got, want := outcome(g.Snake(1)), map[int]string{1: "s", 2: "x"}[teamOfB]; got != want {
			t.Errorf("%s: b has %s", picture, got)
		}
	}
}
