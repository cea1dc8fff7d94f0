package play

import (
	"errors"
	"time"

	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

// WelcomeLimit is how long after its first frame a server is taken for classic.
// A later welcome still counts, in a game that can go on without one.
const WelcomeLimit = 2 * time.Second

// ErrClassic ends a request that only a server with messages can meet.
var ErrClassic = errors.New("this server speaks only the classic protocol: it has solo games, and no duels, arenas, rooms, spectators or leaderboard")

// A Request is the game that the player wants.
type Request struct {
	wire.Join
	Stated  dialectflag.Choice
	Classic bool // send no greeting
	Watch   bool
	Insist  bool // on a shared mode: a classic server's game will not do
}

// NeedsMessages reports whether a classic server's game would be of no use.
func (r Request) NeedsMessages() bool { return r.Watch || r.Room != "" || r.Insist && r.Mode.Shared() }

func (r Request) message() wire.Message {
	if r.Watch {
		return wire.Watch{Mode: r.Mode, Room: r.Room}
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
