package match

import (
	"fmt"
	"math/rand/v2"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/game"
	"netsnake/wire"
)

// sharedDelay leaves time to watch the others as well as the food.
const sharedDelay = 150 * time.Millisecond

// A Config is what the matches of one server share. They keep a pointer to it,
// so it must not change.
type Config struct {
	Dialect         wire.Dialect
	Delay, MinDelay time.Duration
	Seed            *uint64 // nil gives each match a random one
	RankSeeded      bool    // scores count even with a Seed, so that transcripts can show ranks

	// These go to the rooms: see room.Config.
	Bots    int
	BotWait time.Duration

	// Scores returns the leaderboard as messages. It is nil if none is kept.
	Scores func() []byte
}

// Validate reports why no match can start under c, or nil.
func (c *Config) Validate() error {
	if err := c.Dialect.Validate(); err != nil {
		return err
	}
	_, err := game.New(c.rules(wire.Solo), 0)
	if err != nil && c.Dialect.Walled {
		return fmt.Errorf("inside the wall ring of a %dx%d map, %w", c.Dialect.Rows, c.Dialect.Cols, err)
	}
	return err
}

// ring is how many cells of wall lie between the map's edge and the board.
func (c *Config) ring() int {
	if c.Dialect.Walled {
		return 1
	}
	return 0
}

func (c *Config) rules(mode wire.Mode) game.Config {
	height, width := c.Dialect.Orient(c.Dialect.Rows, c.Dialect.Cols)
	return game.Config{
		Rows: height - 2*c.ring(), Cols: width - 2*c.ring(), Wrap: mode == wire.Wrap,
		Delay: c.Delay, MinDelay: c.MinDelay,
	}
}

// Rooms returns the settings for shared games.
func (c *Config) Rooms() room.Config {
	rules := c.rules(wire.Solo)
	rules.Delay = min(c.Delay, sharedDelay)
	rules.MinDelay = rules.Delay
	return room.Config{Rules: rules, Seed: c.seed, Bots: c.Bots, BotWait: c.BotWait}
}

// Table names the leaderboard's table for one kind of game.
func (c *Config) Table(mode wire.Mode, speed wire.Speed) wire.Table {
	rules := c.rules(mode)
	return wire.Table{Mode: mode, Speed: speed, Rows: rules.Rows, Cols: rules.Cols}
}

func (c *Config) seed() uint64 {
	if c.Seed != nil {
		return *c.Seed
	}
	return rand.Uint64()
}
