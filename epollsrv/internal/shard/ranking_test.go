package shard

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/store"
	"netsnake/game/level"
	"netsnake/wire"
)

func keepScores(c *Config) { c.Seed, c.Ranked, c.Scores = nil, true, func() []byte { return nil } }

// takeGame returns the one game that a session has for the store, if it has one.
func (p *peer) takeGame() (game store.Game, ok bool) {
	games, _ := p.TakeGames()
	if len(games) != 1 {
		return game, false
	}
	return games[0], true
}

// eatAndCrash plays alone until a game with a score has ended.
func (h *fixture) eatAndCrash(request wire.Join) *client {
	for {
		c := h.ask(request)
		for c.State < session.Ranking {
			if c.Snake().Score == 0 {
				c.chase()
			}
			h.run(delay)
		}
		if c.Snake().Score > 0 {
			return c
		}
	}
}

func TestWhichScoresAreRanked(t *testing.T) {
	for _, test := range []struct {
		request wire.Join
		ranked  bool
		want    string
	}{
		{wire.Join{Name: "ann", Speed: wire.Fast}, true, "{solo fast 20 30 }ann"},
		{wire.Join{Mode: wire.Arena, Speed: wire.Fast}, true, "{arena normal 20 30 }anonymous"},
		{wire.Join{Mode: wire.Arena, Room: "den"}, true, ""},
		{wire.Join{Bot: true}, true, ""},
		{wire.Join{}, false, ""},
	} {
		c, got := newFixture(t, keepScores, func(c *Config) { c.Ranked = test.ranked }).eatAndCrash(test.request), ""
		if game, ok := c.takeGame(); ok {
			got = fmt.Sprint(game.Table.Table, game.Name)
			equal(t, "the score", game.Points, int(c.last().Score))
		}
		_, again := c.takeGame()
		equal(t, fmt.Sprint(test.request), fmt.Sprint(got, again, c.ended), fmt.Sprint(test.want, false, test.want == ""))
	}
}

func TestLeaversScoreCounts(t *testing.T) {
	h := newFixture(t, keepScores)
	c := h.join(wire.Arena, "ann")
	for ; c.Snake().Score == 0 || c.State != session.Seated; h.run(delay) {
		c.chase()
		if c.State != session.Seated {
			c = h.join(wire.Arena, "ann")
		}
	}
	c.leave()
	game, _ := c.takeGame()
	equal(t, "the game", fmt.Sprint(game.Name, game.Points), "ann10")
}

func TestResultWaitsOneSecondForItsRank(t *testing.T) {
	h := newFixture(t, keepScores)
	quick := h.eatAndCrash(wire.Join{})
	h.Rank(quick.Session, 1, store.Outcome{Rank: 42})
	quick.serve()
	equal(t, "a rank", strings.HasSuffix(quick.heard[len(quick.heard)-2], " 42}"), true)

	slow := h.eatAndCrash(wire.Join{})
	h.run(time.Second - delay)
	equal(t, "over early", slow.ended, false)
	h.run(delay)
	h.Rank(slow.Session, 1, store.Outcome{Rank: 42})
	equal(t, "no rank", slow.Result().Rank == 0 && slow.ended, true)
}

func TestLeavingASoloGameBringsItsRank(t *testing.T) {
	n, p := playing(t)
	p.Send(wire.AppendMessage(nil, wire.Leave{}))
	n.runUntil("the end", p.closed)
	equal(t, "the goodbye", p.goodbye, wire.Goodbye{Reason: wire.Left, Text: "it left", Rank: 1})
}

func TestARankedGameHasAnAllowanceOfPauses(t *testing.T) {
	for pauses, want := range map[int]string{10: "{true 10 10} 1 ", 11: "{true 11 10} 0 pauses"} {
		n, p := playing(t)
		for range pauses {
			p.SetPaused(true, n.clock())
			n.run(time.Second)
			p.SetPaused(false, n.clock())
			tick := p.Confirmed().Tick()
			p.seen = -1
			n.runUntil("a move", func() bool { return p.Confirmed().Tick() > tick })
		}
		p.steer = nil
		n.runUntil("the end", p.closed)
		equal(t, "the last pause, and the rank", fmt.Sprint(p.lastPause, " ", p.result.Rank, " ", p.result.Unranked), want)
	}
}

func TestAClassicClientThatSaysItIsABotIsNotRanked(t *testing.T) {
	for first, want := range map[int32]bool{wire.BotMark: false, 'd': true} {
		h := newFixture(t, keepScores, func(c *Config) { c.Seed = new(uint64(1)) })
		c := h.classic(wire.Wrap).send(words(first))
		for ; c.Snake().Score == 0; h.run(delay) {
			c.chase()
		}
		c.leave()
		_, ranked := c.takeGame()
		equal(t, "ranked", ranked, want)
	}
}

func TestATableGoesByThePaceAndTheWalls(t *testing.T) {
	walled := func(from *level.Level) func(*Config) {
		return func(c *Config) { c.Level = &level.Level{Name: "mine", Terrain: from.Terrain} }
	}
	tables := map[store.TableID]bool{}
	for _, change := range []func(*Config){
		func(*Config) {},
		func(c *Config) { c.Delay *= 2 },
		func(c *Config) { c.MinDelay /= 2 },
		walled(level.Campaign()[1]),
		walled(level.Campaign()[2]),
	} {
		h := newFixture(t, change)
		table := h.classic(wire.Solo).Seat().Room().Table()
		equal(t, "the table that is served", h.config.Table(table.Table), table)
		tables[table] = true
	}
	equal(t, "different tables", len(tables), 5)
}

func TestEndingAGameInOnePauseTooManyKeepsItsRank(t *testing.T) {
	h := newFixture(t, keepScores, func(c *Config) { c.Seed = new(uint64(1)) })
	c := h.join(wire.Wrap, "ann")
	for ; c.Snake().Score == 0; h.run(delay) {
		if len(c.frames) > 0 {
			c.chase()
		}
	}
	for range 11 {
		c.send(wire.AppendMessage(nil, wire.Pause{}))
		h.run(2 * time.Second)
		c.send(wire.AppendMessage(nil, wire.Pause{Paused: true}))
	}
	c.want(brief(wire.Pause{Paused: true, Used: 11, Allowed: 10}))
	c.leave()
	_, ranked := c.takeGame()
	equal(t, "ranked", ranked, true)
}
