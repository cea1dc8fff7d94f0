package room

import (
	"fmt"
	"math/rand/v2"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// A mode is what sets one kind of game apart. It has no state of its own: that is all in the Room.
type mode interface {
	newGame(c game.Config, seed uint64) (*game.Game, error)

	// hasVacancy reports whether one more player may join.
	hasVacancy(*Room) bool

	// admit adds a player's seat with addPlayer. It sets the seat's Placed once its snake is
	// on the board, now or in a later tick, and moves the room's Phase on from Waiting.
	admit(*Room, *Seat)

	// leave is called after a player whose game was not over has been vacated.
	leave(*Room, *Seat)

	// tick does what is due at the room's deadline, and reports whether that was a tick of its game.
	// To end a game it calls vacate for each seat that is done, and then closeIfEmpty.
	tick(*Room) bool
}

func modeOf(m wire.Mode) mode {
	switch m {
	case wire.Solo, wire.Wrap:
		return solo{}
	case wire.Duel:
		return duel{}
	case wire.Arena:
		return arena{}
	}
	panic("room: modeOf lacks the mode " + m)
}

// A Config is what the rooms of one server have in common.
type Config struct {
	Rows, Cols      int
	Delay, MinDelay time.Duration // of a solo game at the normal speed
	Seed            *uint64       // nil gives each room a random one

	// Bots is how many snakes bots keep in an arena. With 0 there is no bot in any mode.
	Bots int

	// BotWait is how long a public duel waits for a second person.
	BotWait time.Duration
}

// Check reports why no game of a mode can start under c, or nil.
func (c *Config) Check(m wire.Mode) error {
	_, err := c.newGame(m, 0)
	return err
}

func (c *Config) newGame(m wire.Mode, seed uint64) (*game.Game, error) {
	rules := game.Config{Rows: c.Rows, Cols: c.Cols, Wrap: m == wire.Wrap, Delay: c.Delay, MinDelay: c.MinDelay}
	if m.Shared() {
		rules.Delay = min(c.Delay, wire.SharedDelay)
		rules.MinDelay = rules.Delay
	}
	g, err := modeOf(m).newGame(rules, seed)
	if err != nil && m.Shared() {
		err = fmt.Errorf("the board is too small for %s: %w", m, err)
	}
	return g, err
}

func (c *Config) newSeed() uint64 {
	if c.Seed != nil {
		return *c.Seed
	}
	return rand.Uint64()
}
