package room

import (
	"time"

	"netsnake/epollsrv/internal/archive"
	"netsnake/game"
	"netsnake/wire"
)

// A Board is what a room's snakes are on: a *game.Game or a *world.World. Both explain these methods.
type Board interface {
	Tick() int
	Delay() time.Duration
	Snake(k int) game.Snake
	Turn(k int, d game.Direction) bool
	Spawn(k int) bool
	Freeze(k, ticks int)
	SetLag(k, ticks int)
	SetTeam(k, team int)
	Remove(k int)
}

// A mode runs a room. It is a solo, a clientPaced, or a shared, which leaves to its rules what sets a duel, an arena and a world apart.
type mode interface {
	// start gives a new room its board.
	start(request wire.Join) error

	// join seats a player, or says why not.
	join(s *Seat, request wire.Join, v Visitor) (refusal *wire.Goodbye)

	// tick does what is due at the room's deadline, and reports whether that was a tick of its game.
	tick() bool

	// leave gives a seat its Exit, before its game is over.
	leave(s *Seat, why wire.Goodbye)

	// showsBoard reports whether the board is still one to show to a seat that has an Exit.
	showsBoard(s *Seat) bool

	// name returns the one that friends meet under, if there is one.
	name() string

	// unlist lets nobody else in.
	unlist()

	// serialize lists its state for an upgrade, with the board.
	serialize(a *archive.Archive)
}

// newMode returns one that has yet to start.
func newMode(r *Room, live bool) mode {
	switch {
	case r.Mode.Shared():
		return newShared(r)
	case live:
		return &clientPaced{solo: solo{r}}
	}
	return solo{r}
}
