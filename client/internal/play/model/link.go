package model

import "time"

// A Link is how the connection to the server is doing.
type Link struct {
	State     LinkState
	RoundTrip time.Duration // 0 until it has been measured
	WaitLeft  time.Duration // while Reconnecting: how much longer the server keeps the game
}

// A LinkState is the health of a link.
type LinkState uint8

// The states of a link.
const (
	Unmonitored LinkState = iota // the protocol has no heartbeat
	Good
	Poor
	Reconnecting
)
