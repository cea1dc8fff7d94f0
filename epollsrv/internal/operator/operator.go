// Package operator is netsnaked's way in to the parts of a server that are no public API.
//
// It has only types. They compile everywhere, though a server runs only on Linux.
package operator

import (
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// A Link goes in epollsrv.Config.
type Link struct {
	// Store, if it is not nil, takes the place of Config.Leaderboard.
	Store *store.Store

	// SpoolDir is where scores wait for the next start, if the Store cannot take them. It may be empty.
	SpoolDir string

	// Cluster is nil for a server on its own.
	Cluster Cluster

	// State, if it is not nil, is what [Server.HandOver] gave in the process that this one has
	// replaced. The server carries on from it, with its sockets, in place of opening its addresses.
	State []byte

	// Trial says that State came from [Server.Snapshot], and its sockets are not here. The
	// server can then only show that it reads it, and must not be run.
	Trial bool

	// Server is set by epollsrv.Listen.
	Server Server
}

// A Server is what an operator commands. Its methods may be called from any goroutine while it serves.
type Server interface {
	// Clients lists those who count as players.
	Clients() []Client

	// Kick sends away the clients that match, and returns them. With a port of 0, any port matches.
	Kick(target store.Target, port uint16, why wire.Goodbye) []Client

	// Say sends a notice to every client that can show one.
	Say(text string) (told int)

	// Census describes this node's rooms.
	Census() Census

	// Snapshot returns a state for a trial. Each loop stops only while it writes its own part.
	Snapshot() (state []byte, err error)

	// HandOver stops every loop, and calls exec with the server's state and the descriptors that
	// this names. If exec returns, the server goes on as before, and HandOver returns that error.
	HandOver(exec func(state []byte, fds []int) error) error
}

// A Client is a player or a spectator.
type Client struct {
	Addr     string          `json:"address"`
	Name     string          `json:"name"`
	Key      string          `json:"key,omitempty"`
	Status   wire.NameStatus `json:"name_status,omitempty"`
	Mode     wire.Mode       `json:"mode,omitempty"` // empty until it is in a room
	Room     string          `json:"room,omitempty"`
	Score    int             `json:"score"`
	Watching bool            `json:"watching,omitempty"`
	Waiting  bool            `json:"waiting,omitempty"` // to play
	Away     bool            `json:"away,omitempty"`    // its link is down, and it may resume
}
