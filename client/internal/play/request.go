package play

import (
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

// A Request is the game that the player wants.
type Request struct {
	wire.Join
	Stated  dialectflag.Choice // the parts of the dialect that the flags give
	Classic bool               // send no greeting
	Watch   bool
	OneGame bool // do not ask to stay in the room after a result
	Local   bool // the server is in this process

	// RequireShared fails on a classic server if Mode is a shared one, instead of
	// playing that server's solo game.
	RequireShared bool
}

// needsWelcome reports whether a classic server's game would be of no use.
func (r Request) needsWelcome() bool {
	return r.Watch || r.Room != "" || r.ID != 0 || r.RequireShared && r.Mode.Shared()
}

func (r Request) watch() wire.Watch {
	return wire.Watch{Mode: r.Mode, Room: r.Room, ID: r.ID, Stay: r.Stay}
}

func (r Request) message() wire.Message {
	if r.Watch {
		return r.watch()
	}
	return r.Join
}

// Hello returns what to send on connecting.
func (r Request) Hello() []byte {
	if r.Classic {
		return nil
	}
	return wire.AppendWord(wire.AppendWord(nil, wire.Greeting), r.Stated.Dialect.Keys[0][game.Right])
}
