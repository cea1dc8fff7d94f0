package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"netsnake/game"
	"netsnake/wire"
)

var errPlainPassword = errors.New("a password can be given only on an encrypted link")

// A Request is the game that a client asked for. Sessions may share one, so it is
// replaced and never changed.
type Request struct {
	wire.Join
	Watch      bool
	Opens      bool           // a spectator opens its Room, unless that is open
	Resume     *Token         // if not nil, it asks only for that session
	Devices    *wire.Devices  // if not nil, it asks only for that, under the Join's name and proof; in the end it is the answer
	Handshake  wire.Handshake // the client's while it is Handshaking, and then the server's
	Binding    []byte         // what its key must sign; nil unless its link is encrypted
	Listener   Listener
	EarlyTurns []game.Direction // those that came while the session was Seeking
}

// A Listener is where a client plays unless it asks for something else.
type Listener struct {
	Mode wire.Mode
	Room string // empty for a public one
}

// classicRequest returns what a client that says nothing asks for.
func (l Listener) classicRequest() *Request {
	if l.Room == "" {
		return publicRequests[l.Mode]
	}
	return &Request{Join: wire.Join{Mode: l.Mode, Room: l.Room}, Listener: l}
}

// publicRequests saves each classic client an allocation.
var publicRequests = func() map[wire.Mode]*Request {
	requests := map[wire.Mode]*Request{}
	for _, mode := range wire.Modes() {
		requests[mode] = &Request{Join: wire.Join{Mode: mode}, Listener: Listener{Mode: mode}}
	}
	return requests
}()

// JoinsPublicDuel reports whether the client wants any rival.
func (r *Request) JoinsPublicDuel() bool {
	return r.Mode == wire.Duel && r.Room == "" && r.ID == 0 && !r.Watch
}

// IsSolo reports whether the client wants a game of its own, for which any loop will do.
func (r *Request) IsSolo() bool {
	return r.Room == "" && r.ID == 0 && !r.Mode.Shared() && !r.Watch && r.Resume == nil
}

// AsWatch returns the request of a spectator.
func (r *Request) AsWatch() wire.Watch {
	watch := wire.Watch{Mode: r.Mode, Room: r.Room, Live: r.Live, ID: r.ID, Stay: r.Stay, Password: r.Password}
	if r.Opens {
		watch.Open = r.Settings()
	}
	return watch
}

// isInvited reports whether the client asks for the room of the port that it has come to.
func (r *Request) isInvited() bool {
	return r.Room != "" && r.ID == 0 && wire.NameKey(r.Room) == wire.NameKey(r.Listener.Room)
}

// withMode fills in the mode in which a named room opens, if the client gave none.
func (r *Request) withMode() wire.Join {
	join := r.Join
	if r.Listener.Mode.Shared() {
		join.Mode = cmp.Or(join.Mode, r.Listener.Mode)
	}
	join.Mode = cmp.Or(join.Mode, wire.Duel)
	return join
}

func (r *Request) check() error {
	switch {
	case r.Mode != "" && !slices.Contains(wire.Modes(), r.Mode):
		return fmt.Errorf("there is no mode %.20q here", r.Mode)
	case r.Speed != "" && !slices.Contains(wire.Speeds(), r.Speed):
		return fmt.Errorf("there is no speed %.20q here", r.Speed)
	case r.Level != "" && (r.Mode == wire.World || r.Mode == wire.Daily || r.Mode.Shared() && r.Room == ""):
		return errors.New("a level can be chosen only for a solo game, or a duel or an arena in a named room")
	case r.Proof != (wire.Proof{}) && r.Binding == nil:
		return errors.New("a key can be proved only on an encrypted link")
	case r.Password != "" && r.Binding == nil:
		return errPlainPassword
	case r.Opens && (r.Room == "" || r.ID != 0 || !r.Stay || !r.Live):
		return errors.New("a spectator can open only a named room, and must stay in it on the live stream")
	}
	settings := r.Settings()
	if r.Room == "" {
		settings.Mode = "" // it may be that of a solo game
	}
	if err := cmp.Or(settings.Check(), wire.CheckPassword(r.Password)); err != nil {
		return err
	}
	if err := wire.CheckName(r.Name); r.Name != "" && err != nil {
		return err
	}
	if err := wire.CheckName(r.Room); r.Room != "" && err != nil {
		return fmt.Errorf("for the room, %w", err)
	}
	if r.Watch && r.Mode != "" && !r.Mode.Shared() {
		return errors.New("only a duel, an arena or a world can be watched")
	}
	return nil
}
