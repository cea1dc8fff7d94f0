package match

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"netsnake/wire"
)

func keepScores(c *Config) { c.Seed, c.Scores = nil, func() []byte { return nil } }

// eatAndCrash plays alone until a game with a score has ended.
func (h *hall) eatAndCrash(request wire.Join) *client {
	for {
		c := h.ask(request)
		for c.stage < ranking {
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

func TestWhichScoresAreClaimed(t *testing.T) {
	for _, test := range []struct {
		request wire.Join
		seed    *uint64
		want    string
	}{
		{wire.Join{Name: "ann", Speed: wire.Fast}, nil, "{solo fast 20 30}ann"},
		{wire.Join{Mode: wire.Arena, Speed: wire.Fast}, nil, "{arena normal 20 30}anonymous"},
		{wire.Join{Mode: wire.Arena, Room: "den"}, nil, ""},
		{wire.Join{Bot: true}, nil, ""},
		{wire.Join{}, new(uint64(1)), ""},
	} {
		c, got := newHall(t, keepScores, func(c *Config) { c.Seed = test.seed }).eatAndCrash(test.request), ""
		if table, entry, ok := c.Claim(); ok {
			got = fmt.Sprint(table, entry.Name)
			equal(t, "the score", entry.Score, int(c.last().Score))
		}
		_, _, again := c.Claim()
		equal(t, fmt.Sprint(test.request), fmt.Sprint(got, again, c.ended), fmt.Sprint(test.want, false, test.want == ""))
	}
}

func TestLeaversScoreCounts(t *testing.T) {
	h := newHall(t, keepScores)
	c := h.join(wire.Arena, "ann")
	for ; c.Snake().Score == 0 || c.stage != seated; h.run(delay) {
		c.chase()
		if c.stage != seated {
			c = h.join(wire.Arena, "ann")
		}
	}
	c.leave()
	_, entry, _ := c.Claim()
	equal(t, "the claim", entry, wire.Entry{Name: "ann", Score: 10})
}

func TestResultWaitsOneSecondForItsRank(t *testing.T) {
	h := newHall(t, keepScores)
	quick := h.eatAndCrash(wire.Join{})
	quick.Rank(42)
	quick.serve()
	equal(t, "a rank", strings.HasSuffix(quick.heard[len(quick.heard)-2], " 42}"), true)

	slow := h.eatAndCrash(wire.Join{})
	h.run(time.Second - delay)
	equal(t, "over early", slow.ended, false)
	h.run(delay)
	slow.Rank(42)
	equal(t, "no rank", slow.lastMessage().(wire.Result).Rank == 0 && slow.ended, true)
}
