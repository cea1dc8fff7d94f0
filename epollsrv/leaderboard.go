package epollsrv

import "netsnake/wire"

// A Leaderboard keeps the best scores. A server makes one call at a time, the
// first of them within [Listen], and no game waits for it. [Server.Shutdown] waits for the
// last scores until its context ends, and for at least 5 s. A call may go on after that.
//
// Games by bots, in named rooms, on a level that a client chose or on a seeded server never reach it, nor do scores of 0.
//
// Later versions will add no method to this interface.
type Leaderboard interface {
	// Record returns once the scores are safe on disk. For each it returns its
	// place in its table, from 1, or 0 if it is not there. After an error the
	// same scores are offered again, four times a second.
	Record([]Score) (ranks []int, err error)

	// Tables returns every table that has entries, the best first. Each must fit
	// in a message of 64 KiB. The server does not change them.
	Tables() []wire.Scores
}

// A Score is what one game came to.
type Score struct {
	Table  wire.Table
	Name   string // wire.Anonymous if the player gave none
	Points int
}
