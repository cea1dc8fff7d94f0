package load

import (
	"errors"
	"fmt"
	"net/netip"
	"time"

	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// maxTime limits Ramp and Churn, so that arithmetic on them cannot overflow.
const maxTime = 24 * time.Hour

// Config describes the load to generate.
type Config struct {
	Addr    netip.AddrPort
	Dialect wire.Dialect
	Games   int

	// Arena is the number of players in each arena, or 0 for solo games. A player
	// who dies in an arena reconnects at once.
	Arena int

	// With Live, the games are played on the live stream, whatever the Dialect.
	Live bool

	// With World, everybody plays on the live stream in the public world, and comes straight back after a crash.
	World bool

	// Extras is how many of a world's players are cheap ones, which check less.
	Extras int

	// With Encrypted, games on the live stream have an encrypted link. They prove no key.
	Encrypted bool

	// The games connect evenly over Ramp.
	Ramp time.Duration

	// With Churn, each game lasts about that long, and a new one takes its place.
	Churn time.Duration

	// With Yield, the workers run at idle priority (SCHED_IDLE), so
	// that they never delay a server on the same machine.
	Yield bool

	// On the live stream, from seeing a cell to turning takes a random time, up to Reaction.
	Reaction time.Duration

	// OnWindow, if it is not nil, is shown each player's window after each update, on the workers' goroutines.
	OnWindow func(*live.Window)
}

// Validate returns an error for the first setting that is out of range.
func (c Config) Validate() error {
	if c.Games < 1 {
		return fmt.Errorf("%d games: must be at least 1", c.Games)
	}
	if c.Arena < 0 || c.Arena > game.ArenaSnakes {
		return fmt.Errorf("%d players in an arena: must be 1 to %d, or 0 for solo games", c.Arena, game.ArenaSnakes)
	}
	if c.World && c.Arena > 0 {
		return errors.New("the games can be in arenas or in the world, not both")
	}
	if min(c.Ramp, c.Churn) < 0 || max(c.Ramp, c.Churn) > maxTime {
		return fmt.Errorf("a ramp of %v and a churn of %v: each must be 0 to %v", c.Ramp, c.Churn, maxTime)
	}
	return nil
}

// ExtrasFor returns those that a world of so many needs, if the load is to leave its server any time.
func ExtrasFor(games int) int {
	const checked = 20
	return max(games-checked, 0)
}

func (c *Config) isLive() bool { return c.Live || c.World }

// greets reports whether the players ask for messages.
func (c *Config) greets() bool { return c.isLive() || c.Arena > 0 }

// request returns what player n asks for.
func (c *Config) request(n int) wire.Join {
	switch {
	case c.World: // names are much of what a world sends, so this is of a usual length
		return wire.Join{Mode: wire.World, Name: fmt.Sprintf("load%04d", n), Bot: true, Stay: true}
	case c.Arena > 0:
		return wire.Join{Mode: wire.Arena, Room: fmt.Sprint("load ", n/c.Arena), Bot: true}
	}
	return wire.Join{Mode: wire.Solo, Name: "load", Bot: true}
}
