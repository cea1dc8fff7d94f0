package game_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/game"
)

func terrainOf(picture string) (*game.Terrain, error) {
	rows := strings.Fields(picture)
	start := strings.Index(strings.Join(rows, ""), "@")
	return game.NewTerrain(len(rows), len(rows[0]), func(p game.Point) bool { return rows[p.Row][p.Col] == '#' }, game.Point{Row: start / len(rows[0]), Col: start % len(rows[0])})
}

func onTerrain(t *testing.T, picture string, c game.Config, seed uint64) *game.Game {
	t.Helper()
	terrain, err := terrainOf(picture)
	if err != nil {
		t.Fatal(err)
	}
	c.Terrain, c.Delay, c.MinDelay = terrain, time.Second, time.Second
	g, err := game.New(c, seed)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// The cells marked x are shut in, or dead ends.
const yard = `
	####.#######
	#......#xxx#
	..@....#xxx.
	#..##..#####
	#.......xxx#
	####.#######`

func TestWallsAreFatalAndGapsWrapRound(t *testing.T) {
	g := onTerrain(t, yard, game.Config{}, 1)
	g.Step()
	g.Step()
	g.Turn(0, game.Up)
	for range 4 {
		g.Step()
	}
	if s := g.Snake(0); s.Fate != game.Playing || s.Head != (game.Point{Row: 4, Col: 4}) {
		t.Fatalf("through the gap: %+v", s)
	}
	g.Step()
	if g.Snake(0).Fate != game.HitWall {
		t.Errorf("at the wall: %+v", g.Snake(0))
	}
}

func TestFoodLandsOnlyWhereASnakeCanGoAndComeBack(t *testing.T) {
	picture := strings.Replace(yard, "..@....#xxx.", "#.@....#xxx#", 1)
	rows, found := strings.Fields(picture), map[game.Point]bool{}
	for seed := range uint64(500) {
		for food := range onTerrain(t, picture, game.Config{}, seed).Food() {
			found[food] = true
			if rows[food.Row][food.Col] != '.' || food == (game.Point{Row: 4, Col: 7}) {
				t.Fatalf("seed %d has food at %v", seed, food)
			}
		}
	}
	if want := strings.Count(picture, ".") - 3; len(found) != want { // all but the snake's two, and the mouth of the dead end
		t.Errorf("food landed on %d cells, want %d", len(found), want)
	}
}

func TestTerrainsThatCannotBePlayed(t *testing.T) {
	for picture, want := range map[string]string{
		"##### #.@.# #...# #...# #####":      "the start needs 4 free cells in a row",
		"###### #...@# #....# #....# ######": "with at least one to its right",
		"###### #@...# ###### #....# ######": "every way from the start is a dead end",
		"#@...# #....#":                      "5 to 128 cells each way",
	} {
		if _, err := terrainOf(picture); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", picture, err, want)
		}
	}
}

var field = "..@" + strings.Repeat(".", 17) + strings.Repeat(" "+strings.Repeat(".", 9)+"##"+strings.Repeat(".", 9), 14)

// goFor turns the snake towards a cell, by the shortest way round the walls.
func goFor(g *game.Game, target game.Point) {
	t, best := g.Terrain(), 1000
	distances := t.Distances(target)
	_, cols := t.Size()
	for d := range game.Right + 1 {
		if to := t.Wrap(g.Snake(0).Head.Step(d)); !g.Blocked(to) && distances[to.Row*cols+to.Col] < best {
			best = distances[to.Row*cols+to.Col]
			g.DropTurns(0)
			g.Turn(0, d)
		}
	}
}

// Every tick also goes through a replica and the binary form.
func TestBonusesAndTheGoal(t *testing.T) {
	for collects, want := range map[bool]int{true: 110 + 2*game.BonusScore, false: 110} {
		g := onTerrain(t, field, game.Config{Goal: 11, Bonuses: true}, 3)
		replica, expired := g.Replica(), 0
		for !g.Over() {
			target := slices.Collect(g.Food())[0]
			bonus, ticks := g.Bonus()
			if ticks > 0 && collects {
				target = bonus
			} else if ticks > 0 { // it dawdles in a corner
				target = game.Point{Row: 1 + g.Tick()%2*5, Col: 1}
				expired += 1 / ticks
			}
			goFor(g, target)
			g.Record()
			g.Step()
			for _, e := range g.TakeEvents(nil) {
				if err := replica.Apply(e); err != nil {
					t.Fatal(err)
				}
			}
			data, _ := g.MarshalBinary()
			if err := g.UnmarshalBinary(data); err != nil || !bytes.Equal(g.AppendReplica(nil), replica.AppendReplica(nil)) {
				t.Fatalf("tick %d: the copies differ (%v)", g.Tick(), err)
			}
		}
		if s := g.Snake(0); s.Fate != game.Won || s.Score != want || s.Length != 14 || (expired == 0) != collects {
			t.Errorf("got %+v, with %d bonuses run out", s, expired)
		}
	}
}

func TestOneSeedGivesEverybodyTheSameFood(t *testing.T) {
	meals := func(wander uint64) (foods []game.Point) {
		g, dice := onTerrain(t, field, game.Config{Bonuses: true}, 5), rand.New(rand.NewPCG(wander, 0))
		for len(foods) < 8 && !g.Over() {
			food := slices.Collect(g.Food())[0]
			goFor(g, food)
			if dice.IntN(4) == 0 {
				goFor(g, game.Point{Row: 7, Col: 3})
			}
			g.Step()
			if g.Snake(0).Ate {
				foods = append(foods, food)
			}
		}
		return foods
	}
	// The second lands where one of the two snakes lies, and so moves along. That does not upset the rest.
	if a, b := meals(1), meals(2); len(a) != 8 || a[0] != b[0] || a[1] == b[1] || !slices.Equal(a[2:], b[2:]) {
		t.Errorf("one ate %v, and the other %v", a, b)
	}
}

func TestDigestTellsTerrainsApart(t *testing.T) {
	digest := func(picture string) string {
		t.Helper()
		terrain, err := terrainOf(picture)
		if err != nil {
			t.Fatal(err)
		}
		return terrain.Digest()
	}
	const stored = "44a2d0d50e3846b8"
	if got := digest(yard); got != stored {
		t.Errorf("the digest is %s, and scores are stored under %s", got, stored)
	}
	for change, picture := range map[string]string{
		"a wall":    strings.Replace(yard, "#..##", "#...#", 1),
		"the start": strings.Replace(yard, "@.", ".@", 1),
		"the size":  yard + " ............",
	} {
		if digest(picture) == stored {
			t.Errorf("%s makes no difference", change)
		}
	}
}
