package room

import (
	"cmp"
	"math/rand/v2"
	"time"

	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
)

// A Config is the games of one server.
type Config struct {
	Dialect         wire.Dialect
	Delay, MinDelay time.Duration // of a solo game at the normal speed
	Seed            *uint64       // nil gives each room a random one

	Level *level.Level     // if not nil, every game's but a world's, the daily challenge's, and those with one of their own
	Today func() time.Time // picks the daily challenge

	// Bots is how many snakes bots keep in an arena: see also worldBotsTimes. With 0 there is no bot in any mode.
	Bots int

	// Skill is theirs, unless a room's opener may choose it and does. Empty means normal.
	Skill wire.Skill

	// Local says that the only client is in this process. It falls silent when the whole process is stopped, and cannot resume.
	Local bool

	// BotWait is how long a public duel waits for a second person.
	BotWait time.Duration

	// HostKey, if it is not empty, is that of the host of every series.
	HostKey string

	// Node is the server's tag in a cluster, or 0.
	Node int32
}

// Check reports why no game of a mode can start under c, or nil.
func (c *Config) Check(m wire.Mode) error {
	_, err := NewLobby(c, 0).open(wire.Join{Mode: m}, 0)
	return err
}

// gameConfig returns that of a kind of room, and the seed to play it with.
func (c *Config) gameConfig(kind *Kind, seed uint64) (game.Config, uint64, error) {
	config := game.Config{Wrap: kind.Mode == wire.Wrap}
	config.Rows, config.Cols, _ = c.Dialect.Board()
	config.Delay, config.MinDelay = c.delays(kind.Mode)
	seed, err := c.applyLevel(kind, &config, seed)
	return config, seed, err
}

// delays returns the first and the shortest time between the ticks of a mode, at the normal speed.
func (c *Config) delays(mode wire.Mode) (delay, minDelay time.Duration) {
	if mode.Shared() {
		delay = min(c.Delay, wire.SharedDelay)
		return delay, delay
	}
	return c.Delay, c.MinDelay
}

// skillFor returns that of the bots in a room that a request opens.
func (c *Config) skillFor(request wire.Join) wire.Skill {
	if request.Skill != "" && (request.Room != "" || c.Local) {
		return request.Skill
	}
	return cmp.Or(c.Skill, wire.NormalSkill)
}

func (c *Config) newSeed() uint64 {
	if c.Seed != nil {
		return *c.Seed
	}
	return rand.Uint64()
}
