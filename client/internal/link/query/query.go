// Package query owns asking a server for its rooms or its scores, on a
// connection of its own, and making the answers safe to print.
//
// It knows nothing of screens, or of how often to ask.
package query

import (
	"cmp"
	"context"
	"net"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/play/classic"
	"netsnake/game/i18n"
	"netsnake/wire"
	"netsnake/wire/live"
)

// timeout bounds a whole query, however the server spins it out.
const timeout = 12 * time.Second

// A Server is one to ask.
type Server struct {
	Dial  link.Dialer
	Addr  string
	Hello []byte // which must have the greeting
}

// A question is one that a server answers after its welcome.
type question struct {
	request wire.Message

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
				client = live.Options{Plain: welcome.Encryption == 0}.Start(oneConnection{conn}, q.request, time.Now())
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
				return 0, q.errClassic
			case e.End:
				return ping, cmp.Or(e.Err, q.errUnanswered)
			default:
				timer.Start(time.Now())
			}
		}
	}
	return 0, q.errClassic
}
