package epollsrv

import (
	"strings"
	"testing"
	"time"
)

func TestValidate(t *testing.T) {
	for want, change := range map[string]func(*Config){
		"no address":                func(c *Config) { c.Listeners = nil },
		`cannot listen on "host"`:   func(c *Config) { c.Listeners = []Listener{{Addr: "host"}} },
		`cannot listen on ":65536"`: func(c *Config) { c.Listeners = []Listener{{Addr: ":65536"}} },
		"0 loops: must be 1 to 256": func(c *Config) { c.Loops = 0 },
		"a limit of -1 players":     func(c *Config) { c.MaxPerAddr = -1 },
		"a delay of 0s":             func(c *Config) { c.Delay = 0 },
		"a delay of 11s":            func(c *Config) { c.Delay = 11 * time.Second },
		"a minimum delay of 1.5ms":  func(c *Config) { c.MinDelay = 1500 * time.Microsecond },
		`a skill of "expert"`:       func(c *Config) { c.Skill = "expert" },
		"7 bots: must be 0 to 6":    func(c *Config) { c.Bots = 7 },
		`cannot listen on ":1": the board is too small for duel`: func(c *Config) { c.Dialect.Cols, c.Listeners = 7, []Listener{{Addr: ":1", Mode: "duel"}} },
		"a map of 4x30":              func(c *Config) { c.Dialect.Rows = 4 },
		"inside the wall ring of a ": func(c *Config) { c.Dialect.Rows, c.Dialect.Walled = 6, true },
	} {
		c := DefaultConfig()
		change(&c)
		if _, err := Listen(c); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s...", err, want)
		}
	}
}

func TestMinDelayIsCappedAtDelay(t *testing.T) {
	c := DefaultConfig()
	c.Delay = 5 * time.Millisecond
	if err := c.Validate(); err != nil || c.games().MinDelay != c.Delay {
		t.Errorf("got a minimum of %v, and %v", c.games().MinDelay, err)
	}
}

type emptyLeaderboard struct{ Leaderboard }

func TestScoresAreRankedOnlyWithALeaderboardAndNoSeed(t *testing.T) {
	c := DefaultConfig()
	without := c.games().Ranked
	c.Leaderboard = emptyLeaderboard{}
	with := c.games().Ranked
	c.Seed = new(uint64(1))
	if seeded := c.games().Ranked; without || !with || seeded {
		t.Errorf("ranked is %t without a leaderboard, %t with one, and %t with a seed too", without, with, seeded)
	}
}
