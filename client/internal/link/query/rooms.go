package query

import (
	"context"
	"errors"
	"slices"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/text"
	"netsnake/game/i18n"
	"netsnake/wire"
)

// These bound what a hostile server can make the client hold and show.
const maxRooms, maxCount = 100, 999_999

// ErrClassic says why a server that can be played on has no list.
var ErrClassic = errors.New("this server speaks only the classic protocol, and has no rooms")

// A Listing is a server's answer about its rooms.
type Listing struct {
	Err   error
	Ping  time.Duration // from the greeting to the welcome; 0 if none came
	Modes []wire.Mode   // the shared ones that both the server and this client have
	List  wire.Rooms
}

// Rooms asks for the list of rooms.
func (s Server) Rooms(ctx context.Context) (l Listing) {
	l.Ping, l.Err = s.ask(ctx, question{wire.Rooms{}, nil, l.answer, ErrClassic, errors.New("the server gave no list of rooms")})
	return l
}

func (l *Listing) answer(m wire.Message) (done bool, err error) {
	switch m := m.(type) {
	case wire.Welcome:
		l.Modes = slices.DeleteFunc(wire.Modes(), func(mode wire.Mode) bool { return !mode.Shared() || !slices.Contains(m.Modes, mode) })
	case wire.Rooms:
		l.List = clean(m)
		return true, nil
	case wire.Goodbye:
		return true, i18n.Errorf("no list of rooms: %.200s", text.Goodbye(m))
	}
	return false, nil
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
