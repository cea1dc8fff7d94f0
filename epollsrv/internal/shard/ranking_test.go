package shard

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
)

func keepScores(c *Config) { c.Seed, c.Ranked, c.Scores = nil, true, func() []byte { return nil } }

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
		if table, entry, ok := c.TakeScore(); ok {
			got = fmt.Sprint(table, entry.Name)
			equal(t, "the score", entry.Score, int(c.last().Score))
		}
		_, _, again := c.TakeScore()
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
	_, entry, _ := c.TakeScore()
	equal(t, "the entry", entry, wire.Entry{Name: "ann", Score: 10})
}

func TestResultWaitsOneSecondForItsRank(t *testing.T) {
	h := newFixture(t, keepScores)
	quick := h.eatAndCrash(wire.Join{})
	h.Rank(quick.Session, quick.GamesEnded(), 42)
	quick.serve()
	equal(t, "a rank", strings.HasSuffix(quick.heard[len(quick.heard)-2], " 42}"), true)

	slow := h.eatAndCrash(wire.Join{})
	h.run(time.Second - delay)
	equal(t, "over early", slow.ended, false)
	h.run(delay)
	h.Rank(slow.Session, slow.GamesEnded(), 42)
	equal(t, "no rank", slow.Ending.Rank == 0 && slow.ended, true)
}
