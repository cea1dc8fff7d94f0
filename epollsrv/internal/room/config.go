package room

import (
	"fmt"
	"math/rand/v2"
	"time"

	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
)

// A Config is what the rooms of one server have in common.
type Config struct {
	Rows, Cols      int
	Delay, MinDelay time.Duration // of a solo game at the normal speed
	Seed            *uint64       // nil gives each room a random one

	Level *level.Level     // if not nil, every game's but a world's, the daily challenge's, and those with one of their own
	Today func() time.Time // for the daily challenge; never nil

	// Bots is how many snakes bots keep in an arena: see also worldBotsTimes. With 0 there is no bot in any mode.
	Bots int

	// BotWait is how long a public duel waits for a second person.
	BotWait time.Duration

	// Node is the server's tag in a cluster, or 0.
	Node int32
}

// Check reports why no game of a mode can start under c, or nil.
func (c *Config) Check(m wire.Mode) error {
	kind, _ := c.kindOf(wire.Join{Mode: m}) // only a level's name can be wrong
	return c.newGame(&Room{Kind: &kind, Shared: new(SharedState)}, 0)
}

func (c *Config) newGame(r *Room, seed uint64) error {
	rules := game.Config{Rows: c.Rows, Cols: c.Cols, Wrap: r.Mode == wire.Wrap}
	rules.Delay, rules.MinDelay = c.delays(r.Mode)
	seed, err := c.applyLevel(r.Kind, &rules, seed)
	if err != nil {
		return err
	}
	if r.Game != nil { // an upgrade may have brought another level, but the room keeps its own
		rules.Terrain = r.Game.Terrain()
	}
	err = modeOf(r.Mode).newGame(r, rules, seed)
	if err != nil && r.Mode.Shared() {
		err = fmt.Errorf("the board is too small for %s: %w", r.Mode, err)
	}
	return err
}

// restart replaces a shared room's game.
func (r *Room) restart() {
	_ = r.lobby.config.newGame(r, r.Shared.Seed) // it did not fail when the room opened
	r.notify(Changes{NewGame: true})
}

// delays returns the first and the shortest time between the ticks of a mode, at the normal speed.
func (c *Config) delays(mode wire.Mode) (delay, minDelay time.Duration) {
	if mode.Shared() {
		return c.sharedDelay(), c.sharedDelay()
	}
	return c.Delay, c.MinDelay
}

func (c *Config) sharedDelay() time.Duration { return min(c.Delay, wire.SharedDelay) }

func (c *Config) newSeed() uint64 {
	if c.Seed != nil {
		return *c.Seed
	}
	return rand.Uint64()
}
