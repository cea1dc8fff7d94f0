package play

import (
	"cmp"
	"crypto/ed25519"
	"slices"

	"netsnake/client/internal/link/trust"
	"netsnake/client/internal/play/classic"
	"netsnake/client/internal/play/remote"
	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A Request is the game that the player wants.
type Request struct {
	wire.Join
	Addr string // of the server; empty for one in this process

	// OwnLevel is a level that the local server is given. Level is then empty.
	OwnLevel *level.Level

	// Asked has those of the settings for the Room that the player has chosen. The rest are defaults.
	Asked wire.Settings

	Pilot wire.Skill // of the autopilot among rivals; hard by default

	Remote remote.Asker // if it is not nil, its bot plays in place of the autopilot

	Stated  classic.Stated // the parts of the dialect that the flags give
	Classic bool           // send no greeting
	Watch   bool
	Opens   bool // a spectator opens the Room, unless that is open
	NamedID bool // the ID is that of a named room
	OneGame bool // do not ask to stay in the room after a result
	Record  bool // see Controller.Recording

	// Proxied says that the client runs in a gateway. A redirect must then lead to a port that takes a
	// PROXY header, and a shared game is not predicted: the delay is not on the way to the server.
	Proxied bool

	// OneNode says that no other node of a cluster can be reached.
	OneNode bool

	// Losses, if it is not nil, carries what is known of the route from one game to the next.
	Losses *live.Losses

	// Identity is the key that proves the player's name. It may be nil.
	Identity ed25519.PrivateKey

	// Trust is asked about the server at Addr, unless the request is Classic.
	Trust trust.Func

	// PasswordTrust, if it is not nil, is asked in its place if there is a Password.
	PasswordTrust trust.Func

	// RequireShared fails on a classic server if Mode is a shared one or the daily challenge,
	// instead of playing that server's solo game.
	RequireShared bool

	// Plain leaves the link unencrypted, as a local game's always is. It is for a Conn that leads to no network.
	Plain bool

	recorded bool // the server's part comes from a recording
}

// message returns what to ask a server for, once it has sent its welcome.
func (r Request) message() wire.Message {
	if r.Room == "" {
		r.Password, r.Teams, r.Bots = "", 0, 0
	}
	if !r.Watch {
		return r.Join
	}
	watch := wire.Watch{Mode: r.Mode, Room: r.Room, ID: r.ID, Stay: r.Stay, Password: r.Password}
	if r.Opens && r.Room != "" && r.ID == 0 {
		watch.Open = r.Settings()
	}
	return watch
}

// Differs reports whether a room is not as the player has asked, since somebody else had opened it.
func (r Request) Differs(room wire.Standings) bool {
	a, s := r.Asked, room.Settings
	wanted := wire.Settings{
		Mode: cmp.Or(a.Mode, s.Mode), Level: cmp.Or(r.Level, s.Level), Rounds: cmp.Or(a.Rounds, s.Rounds), Seconds: cmp.Or(a.Seconds, s.Seconds),
		Bots: cmp.Or(a.Bots, s.Bots), Skill: cmp.Or(a.Skill, s.Skill), Teams: cmp.Or(a.Teams, s.Teams), Listed: a.Listed || s.Listed,
	}
	return s.Mode != "" && (wanted != s || r.Password != "" && !room.Locked)
}

// speaks reports whether a version of the live stream can be played. Each earlier one is a part of today's.
func (r Request) speaks(version int) bool {
	return version == live.Version || r.recorded && version >= 1 && version < live.Version
}

// OnLevel returns r, to be played on a level. A server knows the built-in ones by name, for a solo
// game or a named room. In any other case the game must be local, and its server be given the level.
func (r Request) OnLevel(l *level.Level) Request {
	if r.Room == "" && !r.Mode.Shared() {
		r.Mode = wire.Solo
	}
	r.Level, r.OwnLevel = l.Name, nil
	if !slices.Contains(level.Campaign(), l) || r.Local() && r.Mode.Shared() {
		r.Level, r.OwnLevel = "", l
	}
	return r
}

// Local reports whether the server is in this process.
func (r Request) Local() bool { return r.Addr == "" }

// needsWelcome reports whether a classic server's game would be of no use.
func (r Request) needsWelcome() bool {
	return r.Watch || r.Room != "" || r.ID != 0 || r.Level != "" || r.RequireShared && (r.Mode.Shared() || r.Mode == wire.Daily)
}

// stays reports whether to ask to stay in the room after a result. In a plain
// local duel or arena there are only bots to watch, so the result ends the game.
func (r Request) stays() bool {
	return !r.OneGame && (!r.Local() || r.Mode == wire.World || r.OwnLevel != nil)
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

func (r Request) plain() bool { return r.Plain || r.Local() }
