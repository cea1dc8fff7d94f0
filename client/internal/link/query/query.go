// Package query owns asking a server for its rooms, its scores or the devices of a name, on a
// connection of its own, and making the answers safe to print.
//
// It knows nothing of screens, or of how often to ask.
package query

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"net"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/link/trust"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/play/classic"
	"netsnake/game/i18n"
	"netsnake/wire"
	"netsnake/wire/live"
	"netsnake/wire/secure"
)

// timeout bounds a whole query, however the server spins it out.
const timeout = 12 * time.Second

// A Server is one to ask.
type Server struct {
	Dial  link.Dialer
	Addr  string
	Hello []byte // which must have the greeting
	Trust trust.Func
}

// A question is one that a server answers after its welcome.
type question struct {
	request wire.Message
	key     ed25519.PrivateKey // if it is not nil, it is proved, and the server must encrypt

	// answer is given each message, the welcome included.
	answer func(wire.Message) (done bool, err error)

	errClassic, errUnanswered error
}

// oneConnection is the live.Link of a question, which is never resumed.
type oneConnection struct{ *link.Holder }

func (oneConnection) Connect([]byte) {}

// ask blocks until the link is closed. On a classic server it starts a game, and leaves
// it. ping is the time from the greeting to the welcome, and 0 if none came.
func (s Server) ask(ctx context.Context, q question) (ping time.Duration, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, i18n.Errorf("no answer from %s in %v", s.Addr, timeout))
	defer cancel()
	var connectedAt time.Time // set before the link's first event
	conn := link.NewHolder(func(ctx context.Context, to link.Target) (net.Conn, error) {
		defer func() { connectedAt = time.Now() }()
		return s.Dial(ctx, to)
	}, panics.NewCatcher())
	conn.Connect(link.Target{Addr: s.Addr}, s.Hello)
	defer conn.Close()

	var client *live.Client // nil until the welcome
	var timer classic.WelcomeTimer
	for ping > 0 || !timer.Expired(time.Now()) {
		events, err := conn.Next(ctx, time.Time{})
		if err != nil {
			return ping, err
		}
		for _, e := range events {
			switch welcome, isWelcome := e.Message.(wire.Welcome); {
			case isWelcome && client == nil:
				ping = max(time.Since(connectedAt), 1)
				client, err = s.start(oneConnection{conn}, welcome, q)
				if err != nil {
					return ping, err
				}
			case client != nil && e.Message != nil && !client.Receive(live.Packet{Message: e.Message}, time.Now()):
				if err := client.Status().Err; err != nil {
					return ping, err
				}
				continue
			}
			switch {
			case e.Message != nil:
				if done, err := q.answer(e.Message); done {
					return ping, err
				}
			case e.End && timer.Started() && ping == 0:
				return 0, cmp.Or(s.Trust.Check(s.Addr, trust.Unencrypted), q.errClassic)
			case e.End:
				return ping, cmp.Or(e.Err, q.errUnanswered)
			default:
				timer.Start(time.Now())
			}
		}
	}
	return 0, cmp.Or(s.Trust.Check(s.Addr, trust.Unencrypted), q.errClassic)
}

// start answers a welcome.
func (s Server) start(conn live.Link, welcome wire.Welcome, q question) (*live.Client, error) {
	options := live.Options{Key: q.key, Plain: welcome.Encryption == 0}
	options.Trust = func(server secure.Server) error { return s.Trust.Check(s.Addr, server) }
	if options.Plain {
		if err := options.Trust(trust.Unencrypted); err != nil {
			return nil, err
		}
		if q.key != nil {
			return nil, q.errClassic
		}
	}
	return options.Start(conn, q.request, time.Now()), nil
}
