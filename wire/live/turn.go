package live

import "netsnake/game"

// A Turn is one that a client has stamped with its tick.
type Turn struct {
	Tick      int
	Direction game.Direction
	Answer    bool // see [OpAnswer]
}

// Command returns the word for t.
func (t Turn) Command() Command {
	if t.Answer {
		return Command{OpAnswer + Op(t.Direction), t.Tick}
	}
	return Command{OpTurn + Op(t.Direction), t.Tick}
}

// A Stand is the ticks for which a snake stands in place of a crash: see game.Grace. The zero value is none.
type Stand struct{ First, Last int }

// StandOf returns that of a snake that has Balked on a tick.
func StandOf(s game.Snake, tick int) Stand { return Stand{First: tick, Last: tick + s.Standing - 1} }

// Voids reports whether a turn has led to the stand, or was for a cell that the snake did not reach. Both ends drop those.
func (s Stand) Voids(t Turn) bool {
	return s != Stand{} && (t.Tick <= s.First || t.Tick <= s.Last && !t.Answer)
}
