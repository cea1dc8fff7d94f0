package game_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/game"
)

var small = game.Config{Rows: 8, Cols: 9, Delay: 300 * time.Millisecond, MinDelay: 80 * time.Millisecond}

// anyGame returns a solo game, one that wraps, a duel or an arena.
func anyGame(seed uint64) *game.Game {
	c := small
	c.Wrap = seed%4 == 1
	g, _ := []func(game.Config, uint64) (*game.Game, error){game.New, game.New, game.NewDuel, game.NewArena}[seed%4](c, seed)
	return g
}

// meddle does one thing, picked by dice, that a server may do to a game.
func meddle(g *game.Game, dice uint64) {
	random := rand.New(rand.NewPCG(dice, 0))
	switch k, n := random.IntN(g.Snakes()), random.IntN(100); {
	case n < 45:
		g.Turn(k, game.Direction(random.IntN(4)))
	case n < 55:
		g.Spawn(k)
	case n < 58:
		g.Freeze(k, random.IntN(4))
	case n < 59:
		g.Remove(k)
	default:
		g.Step()
	}
}

// describe gives all that g's methods tell.
func describe(g *game.Game) string {
	rows, cols := g.Size()
	text := fmt.Sprint(rows, cols, g.Tick(), g.Delay(), g.Over(), slices.Collect(g.Food()))
	for k := range g.Snakes() {
		text += fmt.Sprint(g.Snake(k), slices.Collect(g.Body(k)))
	}
	return text
}

func marshal(g *game.Game) []byte {
	data, _ := g.MarshalBinary()
	return data
}

func TestTicksAreNumberedWhileASnakePlays(t *testing.T) {
	g := anyGame(0)
	var ticks []int
	for range 9 {
		ticks = append(ticks, g.Tick())
		g.Step()
	}
	if want := []int{0, 1, 2, 3, 4, 5, 6, 6, 6}; !slices.Equal(ticks, want) {
		t.Errorf("got %v, want %v: five moves, and a crash", ticks, want)
	}
}

func TestCopiesPlayOnAlike(t *testing.T) {
	for seed := range uint64(100) {
		g, cloned, stored := anyGame(seed), anyGame(seed), anyGame(seed)
		for dice := seed * 1000; dice < seed*1000+150; dice++ {
			old := cloned
			cloned = old.Clone()
			old.Step() // which must not show in its clone
			if err := stored.UnmarshalBinary(marshal(stored)); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			meddle(g, dice)
			meddle(cloned, dice)
			meddle(stored, dice)
			if want := describe(g); describe(cloned) != want || describe(stored) != want {
				t.Fatalf("seed %d:\ngame   %s\ncloned %s\nstored %s", seed, want, describe(cloned), describe(stored))
			}
		}
	}
}

func TestReplicaFollowsTheEvents(t *testing.T) {
	seen := map[game.EventKind]bool{}
	for seed := range uint64(100) {
		g := anyGame(seed)
		g.Record()
		replica := g.Replica()
		for dice := seed * 1000; dice < seed*1000+200; dice++ {
			meddle(g, dice)
			for _, e := range g.TakeEvents(nil) {
				seen[e.Kind] = true
				if err := replica.Apply(e); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
			if describe(replica) != describe(g) || !bytes.Equal(marshal(replica), g.AppendReplica(nil)) {
				t.Fatalf("seed %d:\ngame    %s\nreplica %s", seed, describe(g), describe(replica))
			}
		}
	}
	if len(seen) != int(game.EventRemove)+1 {
		t.Errorf("only these kinds came up: %v", seen)
	}
}

func TestReplicaKeepsTheSecrets(t *testing.T) {
	twin := func(seed uint64) *game.Game {
		for ; ; seed += 4 {
			if g := anyGame(seed); slices.Collect(g.Food())[0] == (game.Point{Row: 4, Col: 4}) {
				return g
			}
		}
	}
	g, other := twin(0), twin(4000)
	other.Turn(0, game.Up)
	replica := g.Replica()
	if bytes.Equal(marshal(g), marshal(other)) || !bytes.Equal(marshal(replica), marshal(other.Replica())) {
		t.Error("a replica shows the seed or a queued turn")
	}
	replica.Step()
	if s, food := replica.Snake(0), slices.Collect(replica.Food()); !s.Ate || len(food) > 0 || anyGame(3).Replica().Spawn(0) {
		t.Errorf("a replica made something up: %+v, with food at %v", s, food)
	}
}

func TestImpossibleEventsAreRefused(t *testing.T) {
	g := anyGame(2)
	g.Remove(1)
	for name, e := range map[string]game.Event{
		"an unknown kind":       {Kind: 99},
		"a third snake":         {Kind: game.EventFreeze, Snake: 2},
		"a reversal":            {Kind: game.EventTurn, Heading: game.Left},
		"a crash of the living": {Kind: game.EventCrash},
		"a second food":         {Kind: game.EventFood, At: game.Point{Row: 7}},
		"a second spawn":        {Kind: game.EventSpawn, At: game.Point{Row: 7}, Heading: game.Right},
		"a spawn into a wall":   {Kind: game.EventSpawn, Snake: 1, At: game.Point{Row: 7}, Heading: game.Left},
		"a second removal":      {Kind: game.EventRemove, Snake: 1},
	} {
		if replica := g.Replica(); replica.Apply(e) == nil || describe(replica) != describe(g) {
			t.Errorf("%s was applied", name)
		}
	}
	if g.Apply(game.Event{Kind: game.EventStep}) == nil {
		t.Error("a game that is no replica applied an event")
	}
}

// version1 is a replica of a solo game of 8x9 after one tick. It must always be readable.
const version1 = "\x01\x08\x09\x02\x01\x80\xc6\x86\x8f\x01\x80\xe8\x92\x26" + "\x01\x00\x03\x03\x00\x00\x00\x00\x26\x0f" + "\x01\x05"

func TestUnmarshal(t *testing.T) {
	var g game.Game
	const want = "8 9 1 300ms false [{0 4}]{{4 4} right 3 0 0 0 0 0 0 false false playing} [{4 2} {4 3} {4 4}]"
	if err := g.UnmarshalBinary([]byte(version1)); err != nil || describe(&g) != want {
		t.Fatalf("got %v, or %s", err, describe(&g))
	}
	for want, data := range map[string]string{
		"its version is 2":    "\x02" + version1[1:],
		"its food is missing": version1[:len(version1)-1],
		"bytes follow":        version1 + "\x00",
		"lies in a wall":      strings.Replace(version1, "\x26\x0f", "\x2b\x0f", 1),
		"or on another":       strings.Replace(version1, "\x26\x0f", "\x26\x07", 1),
	} {
		if err := g.UnmarshalBinary([]byte(data)); !strings.Contains(fmt.Sprint(err), want) || g.Tick() != 1 {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzUnmarshal wants any game that is accepted to be safe to play on, with any events.
func FuzzUnmarshal(f *testing.F) {
	for seed := range uint64(8) {
		g := anyGame(seed)
		for dice := range uint64(30) {
			meddle(g, dice)
		}
		f.Add(marshal(g), []byte{})
		f.Add(marshal(g.Replica()), []byte{1, 0, 0, 0, 0, 0, 3, 0, 9, 4, 5, 200})
	}
	f.Fuzz(func(t *testing.T, data, events []byte) {
		var g game.Game
		if g.UnmarshalBinary(data) != nil {
			return
		}
		for e := range slices.Chunk(events[:len(events)/3*3], 3) {
			at := game.Point{Row: int(e[2] % 16), Col: int(e[2] / 16)}
			_ = g.Apply(game.Event{Kind: game.EventKind(e[0] % 8), Snake: int(e[1] % 8), Heading: game.Direction(e[1] / 64), At: at})
		}
		for dice := range uint64(40) {
			meddle(&g, dice)
		}
		var again game.Game
		if err := again.UnmarshalBinary(marshal(&g)); err != nil || describe(&again) != describe(&g) {
			t.Fatalf("after playing on: %v", err)
		}
	})
}
