package epollsrv

import (
	"time"

	"netsnake/wire"
)

// Stats is a server's load at one moment, and its totals since it started.
type Stats struct {
	Players     int  // clients that are playing, watching, yet to choose, or expected back after a lost link
	Connections int  // those, and the ones that are being refused or closed
	Rooms       int  // duels, arenas and worlds
	MaxPlayers  int  // the limit in force
	MaxConnRate int  // the limit in force, or 0 for none
	Draining    bool // it no longer accepts clients

	Frames        int64 // handed to sockets; an update of the live stream counts as one
	SkippedFrames int64 // left out, because the client had yet to take an earlier one

	RefusedFull    int64 // clients beyond Config.MaxPlayers
	RefusedAddress int64 // clients beyond Config.MaxPerAddr
	RefusedRate    int64 // clients beyond Config.MaxConnRate
	Throttled      int64 // clients whose input came too fast, and was made to wait
	BadMessages    int64 // clients sent away for a message that was too long or unreadable
	Stalled        int64 // clients dropped because they stopped reading
	Panics         int64 // games ended by a bug in the server
	AcceptErrors   int64 // failures to accept, as when files have run out
	LostScores     int64 // scores that could not wait any longer for Config.Leaderboard
	DroppedLogs    int64 // records that Config.Logger was too slow for

	// A tick's lateness runs from its deadline until its loop gets to it.
	Ticks       int64
	LateSeconds float64                 // of all of them together
	TicksWithin map[time.Duration]int64 // how many were at most this late; the bounds may change
}

// A Player is somebody whose game is in progress.
type Player struct {
	Name  string // wire.Anonymous if it gave none
	Mode  wire.Mode
	Score int
	Bot   bool // it said so itself; the server's own bots are never listed
}
