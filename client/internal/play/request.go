package play

import (
	"crypto/ed25519"
	"slices"

	"netsnake/game"
	"netsnake/game/level"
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
	NoLead  bool // do not predict in a shared game: the delay is not on the way to the server
	Proxied bool // each connection starts with a PROXY header, so a redirect must lead to a port that takes one

	// Identity is the key that proves the player's name. It may be nil.
	Identity ed25519.PrivateKey

	// OwnLevel says that the local server has been given a level, which Level then does not name.
	OwnLevel bool

	// RequireShared fails on a classic server if Mode is a shared one or the daily challenge,
	// instead of playing that server's solo game.
	RequireShared bool
}

// OnLevel returns r, to be played on a level. A server knows the built-in ones by name, for a solo
// game or a named room. In any other case the game must be local, and its server be given the level.
func (r Request) OnLevel(l *level.Level) Request {
	if r.Room == "" && !r.Mode.Shared() {
		r.Mode = wire.Solo
	}
	r.Level = l.Name
	r.OwnLevel = !slices.Contains(level.Campaign(), l) || r.Local && r.Mode.Shared()
	if r.OwnLevel {
		r.Level = ""
	}
	return r
}

// needsWelcome reports whether a classic server's game would be of no use.
func (r Request) needsWelcome() bool {
	return r.Watch || r.Room != "" || r.ID != 0 || r.Level != "" || r.RequireShared && (r.Mode.Shared() || r.Mode == wire.Daily)
}

// needsStream reports whether frames would leave something out: most of a world, or a level's goal, gaps and bonuses.
func (r Request) needsStream() bool {
	return r.Mode == wire.World || r.Mode == wire.Daily || r.Level != "" || r.OwnLevel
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

// Hello returns what to send on connecting. The original server takes its first word for
// an unknown key, so the key for right follows, which keeps the heading that the snake starts with.
func (r Request) Hello() []byte {
	var hello []byte
	switch {
	case !r.Classic:
		hello = wire.AppendWord(nil, wire.Greeting)
	case r.Bot:
		hello = wire.AppendWord(nil, wire.BotMark)
	default:
		return nil
	}
	return wire.AppendWord(hello, r.Stated.Dialect.Keys[0][game.Right])
}
