package operator

import (
	"context"

	"netsnake/wire"
)

// A Cluster is the other nodes, as one server sees them. Its methods may be called from any goroutine.
type Cluster interface {
	// Tag stands for this node in the IDs of its rooms, and in its tokens.
	Tag() int32

	// Rooms returns those of the other nodes, and counts their players. It never waits.
	Rooms() wire.Rooms

	// Err returns why the latest heartbeat failed, or nil. It never waits.
	Err() error

	// Locate returns the node to go to. That is zero for this one, and if ctx ends first.
	Locate(context.Context, Search) Place
}

// A Place is where another node takes players: see wire.Goodbye.
type Place struct {
	Addr      string
	ProxyPort int
}

// A Search is for the node with a Tag, or else for a Room, or else for a rival in a public duel.
type Search struct {
	Tag     int32
	Room    string // a wire.NameKey
	Watch   bool   // the client will not open the room
	CanMove bool   // the duellist follows a redirect
}

// A Census is what a node tells the others.
type Census struct {
	Rooms     wire.Rooms
	Names     []string // the wire.NameKey of each named room, listed or not
	DuelWaits bool     // somebody is waiting for a public duel
}
