package shard

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
)

func served(t *testing.T, rows string) func(*Config) {
	l, err := level.Parse("yard", strings.NewReader("start\n"+strings.NewReplacer(" ", "\n", ".", " ").Replace(rows)+"\nend"))
	if err != nil {
		t.Fatal(err)
	}
	return func(c *Config) { c.Level, c.Dialect.Rows, c.Dialect.Cols, c.Ranked = l, 5, 8, true }
}

func (c *client) picture() (text string) {
	for i, value := range c.last().Cells {
		if i > 0 && i%c.fixture.config.Dialect.Cols == 0 {
			text += " "
		}
		text += map[int32]string{wire.Empty: ".", wire.Food: ".", 1: "#"}[value]
	}
	return fmt.Sprintf("%s, head %d %d", text, c.last().HeadX, c.last().HeadY)
}

func TestAClassicClientIsServedALevel(t *testing.T) {
	for rows, want := range map[string]string{
		// a small one is filled round with wall
		"###### ..@... #.#..# #....# ######": "######## ####...# ##.#..## ##....## ########, head 1 3",
		// a large one loses its outer wall
		"########## #..@.....# #...##...# #........# #........# #.......## ##########": "###..... ...##... ........ ........ .......#, head 0 2",
	} {
		h := newFixture(t, served(t, rows))
		equal(t, "the first frame", h.classic(wire.Solo).send(nil).picture(), want)
	}
}

func TestALevelThatDoesNotFitIsRefused(t *testing.T) {
	c := config()
	served(t, "#########. #..@.....# #........# #........# ##########")(c)
	equal(t, "error", fmt.Sprint(c.Validate()), `the level "yard" is 5x10, and does not fit the board of 5x8`)

	h := newFixture(t)
	h.ask(wire.Join{Level: "nowhere"}).want(brief(wire.Goodbye{Reason: wire.Refused, Text: `there is no built-in level "nowhere"`}), "6")
	h.ask(wire.Join{Level: "pond", Mode: wire.Duel}).want(
		brief(wire.Goodbye{Reason: wire.Refused, Text: "a level can be chosen only for a solo game, or a duel or an arena in a named room"}), "6")
}

// followWalls goes for the bonus or the food by the shortest way.
func followWalls(p *livePlayer) game.Direction {
	g, s := p.Predicted(), p.snake()
	var targets []game.Point
	for food := range g.Food() {
		targets = append(targets, food)
	}
	if bonus, ticks := g.Bonus(); ticks > 0 {
		targets = []game.Point{bonus}
	}
	distances, best, nearest := g.Terrain().Distances(targets...), s.Heading, 1000
	for d := range game.Right + 1 {
		if to := g.Terrain().Wrap(s.Head.Step(d)); !g.Blocked(to) && distances[to.Row*30+to.Col] < nearest {
			best, nearest = d, distances[to.Row*30+to.Col]
		}
	}
	return best
}

func TestACampaignLevelIsWonAtItsGoalAndNotRanked(t *testing.T) {
	n := newNetwork(t, 1)
	p := n.join(wire.Join{Mode: wire.Solo, Level: "doors"}, route{roundTrip: 200 * time.Millisecond})
	p.steer = followWalls
	n.run(10 * time.Second)
	n.restart()
	n.runUntil("it is over", p.closed)
	equal(t, "level", p.joined.Level, "Doors")
	equal(t, "result", fmt.Sprint(p.result.Cause, p.result.Score, p.result.Length, len(n.scores)), fmt.Sprint(wire.Won, 210, 14, 0))
}

func TestTheDailyChallengeGoesByTheDate(t *testing.T) {
	today := time.Date(2027, 3, 1, 23, 0, 0, 0, time.UTC)
	h := newFixture(t, func(c *Config) { c.Seed, c.Ranked, c.Today = nil, true, func() time.Time { return today } })
	ann, bob := h.ask(wire.Join{Mode: wire.Daily, Speed: wire.Slow}), h.ask(wire.Join{Mode: wire.Daily})
	today = today.Add(2 * time.Hour)
	late := h.ask(wire.Join{Mode: wire.Daily})
	equal(t, "joined", ann.joined, wire.Joined{Mode: wire.Daily, Speed: wire.Normal, Level: "2027-03-01"})
	equal(t, "the same board and food", fmt.Sprint(ann.last()), fmt.Sprint(bob.last()))
	equal(t, "the next day's differs", late.picture() != ann.picture(), true)
	equal(t, "table", ann.Seat().Room().Table().Table, wire.Table{Mode: wire.Daily, Speed: wire.Normal, Rows: 20, Cols: 30, Level: "2027-03-01"})
}

func TestBotsSteerRoundTheWallsOfEveryLevel(t *testing.T) {
	for _, l := range level.Campaign() {
		h := newFixture(t, bots(3))
		c := h.ask(wire.Join{Mode: wire.Arena, Room: "den", Level: l.Name})
		g, longest := c.Seat().Room().Board.(*game.Game), 0
		h.ask(wire.Watch{Room: "den"})
		for range 250 {
			h.run(delay)
			for k := range g.Snakes() {
				longest = max(longest, g.Snake(k).Length)
			}
		}
		if longest < 8 {
			t.Errorf("%s: the longest bot had %d cells", l.Name, longest)
		}
	}
}

func TestARoomKeepsItsLevelThroughAnUpgrade(t *testing.T) {
	campaign := level.Campaign()
	n := newNetwork(t, 1, func(c *Config) { c.Level = campaign[1] })
	people := n.gather(wire.Join{Mode: wire.Duel, Rounds: 2}, "ann", "bob")
	walls := func() (text string) {
		terrain := people[0].Predicted().Terrain()
		rows, cols := terrain.Size()
		for i := range rows * cols {
			text += map[bool]string{true: "#", false: "."}[terrain.Wall(game.Point{Row: i / cols, Col: i % cols})]
		}
		return text
	}
	before := walls()
	n.config.Level = campaign[2] // the host has edited the file
	n.restart()
	ready(people...)
	n.runToStage(people[0], wire.Playing)
	n.run(time.Second)
	equal(t, "the next round has the same walls", walls() == before, true)
}
