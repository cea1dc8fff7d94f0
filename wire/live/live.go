// Package live owns the live stream: the protocol in which a server sends what happened
// in a game and not pictures of it, and a client names the tick that each turn is for.
//
// A [Client] plays it. That keeps the server's confirmed game, predicts the player's own
// snake ahead of it, and resumes after a lost connection. [Command] and [Update] are the
// bytes beneath. docs/protocol-live.md has the whole story.
//
// The package does no I/O but through what it is given, and reads no clock.
package live

import "time"

// Version is what a server that offers this stream gives as wire.Welcome.Live. Such a server also offers encryption.
// The stream of version 1, which old replays have, is a part of this one.
const Version = 2

const (
	// DeadLink is how long either end may hear nothing before it gives a connection up. A
	// client pings at least once a second, and the server answers each ping.
	DeadLink = 2750 * time.Millisecond

	// SoloWait is how long a solo game that is not paused then waits to be resumed.
	SoloWait = 2 * time.Minute

	// SharedWait is the same for a seat in a shared game.
	SharedWait = 10 * time.Second
)
