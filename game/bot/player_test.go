package bot

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"netsnake/game"
)

func skilled(skill Skill) player {
	return func(g *game.Game, k int, dice *rand.Rand) game.Direction {
		d, _ := Player{Skill: skill, Dice: rand.NewPCG(dice.Uint64(), 1)}.Move(g, ViewOf(g, k))
		return d
	}
}

// A record is how some duels went for the first player.
type record struct{ wins, losses, ticks int }

func (r record) percentWon() int { return 100 * r.wins / (r.wins + r.losses) }

// duels swaps the sides after each, and gives one that lasts 3 minutes to the longer snake.
func duels(tb testing.TB, first, second player, count int) (r record) {
	for seed := range uint64(count) {
		g, k, dice := newDuel(tb, 20, 30, seed), int(seed%2), rand.New(rand.NewPCG(seed, 1))
		for g.Tick() < 1200 && g.Snake(0).Fate == game.Playing && g.Snake(1).Fate == game.Playing {
			own, other := first(g, k, dice), second(g, 1-k, dice)
			g.Turn(k, own)
			g.Turn(1-k, other)
			g.Step()
		}
		r.ticks += g.Tick()
		own, other := g.Snake(k), g.Snake(1-k)
		if own.Fate == game.Playing && (other.Fate != game.Playing || own.Length > other.Length) {
			r.wins++
		} else if other.Fate == game.Playing && (own.Fate != game.Playing || other.Length > own.Length) {
			r.losses++
		}
	}
	return r
}

// BenchmarkDuels gives the share of decided duels that each wins. It follows from the seeds, and not from the machine.
func BenchmarkDuels(b *testing.B) {
	const count = 1000
	players := map[string]player{"easy": skilled(Easy), "normal": skilled(Normal), "hard": skilled(Hard), "greedy": greedy, "slipping": slipping(greedy, 10)}
	for _, pair := range [][2]string{{"hard", "easy"}, {"hard", "normal"}, {"normal", "easy"}, {"greedy", "easy"}, {"greedy", "normal"}, {"slipping", "easy"}, {"slipping", "normal"}, {"easy", "easy"}} {
		b.Run(fmt.Sprint(pair[0], "-against-", pair[1]), func(b *testing.B) {
			r := duels(b, players[pair[0]], players[pair[1]], count)
			b.ReportMetric(float64(r.percentWon()), "%-won")
			b.ReportMetric(float64(r.wins+r.losses), "decided")
			b.ReportMetric(float64(r.ticks)/count, "ticks/duel")
		})
	}
}

func TestTheSkillsAreFarApart(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name          string
		first, second player
		least         int
	}{
		{"hard against easy", skilled(Hard), skilled(Easy), 85},
		{"hard against normal", skilled(Hard), skilled(Normal), 65},
		{"normal against easy", skilled(Normal), skilled(Easy), 65},
		{"one who misses a turn in 10 against easy", slipping(greedy, 10), skilled(Easy), 50},
	} {
		if r := duels(t, test.first, test.second, 60); r.percentWon() < test.least {
			t.Errorf("%s: %+v", test.name, r)
		}
	}
}

func TestEasyIsNotSuicidal(t *testing.T) {
	const count, halfAMinute = 40, 200
	if r := duels(t, skilled(Easy), skilled(Easy), count); r.ticks < count*halfAMinute {
		t.Errorf("a duel lasts only %d ticks", r.ticks/count)
	}
}

func TestOutsideAWorldNormalIsCasual(t *testing.T) {
	own, same := rand.NewPCG(1, 1), rand.NewPCG(1, 1)
	duels(t, func(g *game.Game, k int, _ *rand.Rand) game.Direction {
		d, dash := Player{Skill: Normal, Temper: Hunter, Dice: own}.Move(g, ViewOf(g, k))
		if want := (Casual{same}).Steer(g, ViewOf(g, k)); d != want || dash {
			t.Fatalf("on tick %d it went %v, and Casual %v", g.Tick(), d, want)
		}
		return d
	}, greedy, 10)
}

// An openBoard has no walls or bodies, and counts the looks at it.
type openBoard struct{ looks int }

func (b *openBoard) Blocked(game.Point) bool {
	b.looks++
	return false
}

// inWorld has the snake at row 0, column 0, going right.
func inWorld(length int, food []game.Point, rivals ...game.Snake) View {
	return View{Own: game.Snake{Heading: game.Right, Length: length}, Food: food, Rivals: rivals, World: true}
}

func TestTempers(t *testing.T) {
	above := []game.Point{{Row: -2}}
	heap := append([]game.Point{{Row: 6}, {Row: 8}, {Row: 10}, {Row: 6, Col: -2}, {Row: 6, Col: -4}}, game.Point{Row: -4})
	crossing := game.Snake{Head: game.Point{Row: 2, Col: 2}, Heading: game.Left, Length: 20}
	small, oncoming := crossing, game.Snake{Head: game.Point{Row: -2}, Heading: game.Down, Length: 20}
	small.Length = leastPrey - 1
	for name, test := range map[string]struct {
		Player
		view View
		want string
	}{
		"a grazer eats":               {Player{Skill: Hard}, inWorld(10, above, crossing), "up false"},
		"a hunter cuts off":           {Player{Skill: Hard, Temper: Hunter}, inWorld(10, above, crossing), "down true"},
		"but not a new snake":         {Player{Skill: Hard, Temper: Hunter}, inWorld(10, above, small), "up false"},
		"nor with no length to spare": {Player{Skill: Hard, Temper: Hunter}, inWorld(3, above, crossing), "up false"},
		"nor if it is easy":           {Player{Skill: Easy, Temper: Hunter}, inWorld(10, above, crossing), "up false"},
		"a coward flees":              {Player{Skill: Hard, Temper: Coward}, inWorld(10, []game.Point{{Col: 2}}, oncoming), "down true"},
		"a scavenger prefers a heap":  {Player{Skill: Hard, Temper: Scavenger}, inWorld(10, heap), "down true"},
		"an easy one walks there":     {Player{Skill: Easy, Temper: Scavenger}, inWorld(10, heap), "down false"},
	} {
		if got := fmt.Sprint(test.Move(new(openBoard), test.view)); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestALongSnakeOnAnEndlessBoardLooksOnlyNearItsHead(t *testing.T) {
	for _, skill := range []Skill{Easy, Normal, Hard} {
		var b openBoard
		Player{Skill: skill}.Move(&b, inWorld(4000, nil))
		if b.looks > patchSide*patchSide {
			t.Errorf("%s looked at %d cells", skill, b.looks)
		}
	}
}
