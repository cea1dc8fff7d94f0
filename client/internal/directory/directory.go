// Package directory owns asking a server for its list of rooms, and making the
// answer safe to print.
//
// It knows nothing of screens, or of how often to ask.
package directory

import (
	"cmp"
	"context"
	"errors"
	"net"
	"slices"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/play/classic"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/text"
	"netsnake/game/i18n"
	"netsnake/wire"
)

const (
	// timeout bounds a whole request, however the server spins it out.
	timeout = 12 * time.Second

	// These bound what a hostile server can make the client hold and show.
	maxRooms, maxCount = 100, 999_999
)

// These say why a server that can be played on has no list.
var (
	ErrClassic = errors.New("this server speaks only the classic protocol, and has no rooms")
	ErrOlder   = errors.New("this server is too old to list its rooms (it needs netsnaked 1.1 or later)")
)

// A Listing is what one request has found out.
type Listing struct {
	Addr  string
	Err   error
	Ping  time.Duration // from the greeting to the welcome; 0 if none came
	Modes []wire.Mode   // the shared ones that both the server and this client have
	List  wire.Rooms
}

// Fetch connects to addr, sends hello, which must be the greeting, and asks for the rooms. It
// blocks until the link is closed. On a classic server that starts a game, and leaves it.
func Fetch(ctx context.Context, dial link.Dialer, addr string, hello []byte, catcher *panics.Catcher) Listing {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, i18n.Errorf("no list of rooms from %s in %v", addr, timeout))
	defer cancel()
	q := query{Listing: Listing{Addr: addr}}
	q.link = link.Start(func(ctx context.Context, addr string) (net.Conn, error) {
		defer func() { q.connectedAt = time.Now() }()
		return dial(ctx, addr)
	}, addr, hello, catcher)
	defer q.link.Leave()

	for !q.done {
		select {
		case <-q.link.Ready():
			q.receive(q.link.Take(), time.Now())
		case <-ctx.Done():
			q.finish(context.Cause(ctx))
		}
	}
	return q.Listing
}

// A query is a request in progress.
type query struct {
	Listing
	link                     *link.Link
	connectedAt              time.Time // set before the link's first event
	timer                    classic.WelcomeTimer
	sawFrame, welcomed, done bool
}

func (q *query) finish(err error) { q.done, q.Err = true, err }

func (q *query) receive(events []link.Event, now time.Time) {
	for _, e := range events {
		switch {
		case q.done:
		case e.Message != nil:
			q.message(e.Message, now)
		case e.End && q.sawFrame && !q.welcomed:
			q.finish(ErrClassic)
		case e.End:
			q.finish(cmp.Or(e.Err, errors.New("the server gave no list of rooms")))
		default:
			q.sawFrame = true
			q.timer.Start(now)
		}
	}
	if !q.done && !q.welcomed && q.timer.Expired(now) {
		q.finish(ErrClassic)
	}
}

func (q *query) message(m wire.Message, now time.Time) {
	switch m := m.(type) {
	case wire.Welcome:
		q.welcomed, q.Ping = true, max(now.Sub(q.connectedAt), 1)
		q.Modes = slices.DeleteFunc(wire.Modes(), func(mode wire.Mode) bool { return !mode.Shared() || !slices.Contains(m.Modes, mode) })
		if m.Live == 0 {
			q.finish(ErrOlder)
		} else {
			q.link.Send(wire.AppendMessage(nil, wire.Rooms{}))
		}
	case wire.Rooms:
		q.List = clean(m)
		q.finish(nil)
	case wire.Goodbye:
		q.finish(i18n.Errorf("no list of rooms: %.200s", text.Goodbye(m)))
	}
}

func clean(list wire.Rooms) wire.Rooms {
	count := func(n int) int { return min(max(n, 0), maxCount) }
	kept := min(len(list.Rooms), maxRooms)
	cleaned := wire.Rooms{Players: count(list.Players), More: count(count(list.More) + len(list.Rooms) - kept)}
	for _, r := range list.Rooms[:kept] {
		r.Mode, r.Name, r.People, r.Spectators = model.Clean(r.Mode), model.Clean(r.Name), count(r.People), count(r.Spectators)
		cleaned.Rooms = append(cleaned.Rooms, r)
	}
	return cleaned
}
