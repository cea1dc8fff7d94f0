package epollsrv

import "netsnake/wire"

// A Leaderboard keeps the best scores. A server calls it from one goroutine, and
// no game waits for it.
//
// Games by bots, in named rooms or on a seeded server never reach it, nor do scores of 0.
type Leaderboard interface {
	// Record returns once the scores are safe on disk. For each it returns its
	// place in its table, from 1, or 0 if it is not there.
	Record([]Score) (ranks []int, err error)

	// Tables returns every table that has entries.
	Tables() []wire.Scores
}

// A Score is what one game came to.
type Score struct {
	Table  wire.Table
	Name   string
	Points int
}
