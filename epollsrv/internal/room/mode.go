package room

import (
	"netsnake/game"
	"netsnake/wire"
)

// A mode is what sets one kind of game apart. It has no state of its own: that is all in the Room.
type mode interface {
	// newGame gives the room its first game, or a fresh one.
	newGame(r *Room, c game.Config, seed uint64) error

	// hasVacancy reports whether one more player may join.
	hasVacancy(*Room) bool

	// admit adds a player's seat with addPlayer. It sets the seat's Placed once its snake is
	// on the board, now or in a later tick, and moves the room's Phase on from Waiting.
	admit(*Room, *Seat)

	// leave is called after a player whose game was not over has been vacated.
	leave(*Room, *Seat)

	// tick does what is due at the room's deadline, and reports whether that was a tick of its game.
	// To end a game it calls finish with the seats that are done, and then closeIfEmpty.
	tick(*Room) bool
}

func (r *Room) mode() mode {
	if r.Shared != nil && r.Shared.Series != nil {
		return series{modeOf(r.Mode)}
	}
	return modeOf(r.Mode)
}

func modeOf(m wire.Mode) mode {
	switch m {
	case wire.Solo, wire.Wrap, wire.Daily:
		return solo{}
	case wire.Duel:
		return duel{}
	case wire.Arena:
		return arena{}
	case wire.World:
		return worldMode{}
	}
	panic("room: modeOf lacks the mode " + m)
}
