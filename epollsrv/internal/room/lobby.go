package room

import (
	"iter"
	"time"

	"netsnake/epollsrv/internal/slab"
	"netsnake/epollsrv/internal/timers"
	"netsnake/wire"
)

// A Lobby finds and opens rooms, and knows which is next to tick. It and its rooms
// belong to one goroutine.
type Lobby struct {
	Counts

	// Neighbours are the counts of all the server's lobbies, its own too. Set it before the first join, if there are several.
	Neighbours []*Counts

	config    *Config
	state     LobbyState
	listing   listing
	directory directory
	timers    timers.Heap // by room
	kinds     map[Kind]*Kind
}

// LobbyState is a Lobby as plain data.
type LobbyState struct {
	Number int32 // among the lobbies of its server
	Rooms  slab.Slab[Room]
	Opened uint64 // how many shared rooms it has had
}

// NewLobby returns a Lobby with the rooms of a state, which may be zero.
func NewLobby(c *Config, state LobbyState) *Lobby {
	l := &Lobby{config: c, state: state, kinds: map[Kind]*Kind{}, listing: listing{named: map[string]*Room{}, vacant: map[wire.Mode]*roomSet{}}}
	l.Neighbours, l.directory.rooms = []*Counts{&l.Counts}, map[int64]*Room{}
	for r := range l.Rooms() {
		r.lobby, r.Kind = l, l.share(*r.Kind)
		r.schedule(r.Deadline)
		for _, s := range r.Seats {
			s.room = r
		}
		if r.Shared != nil && r.Shared.Open {
			l.list(r)
		}
	}
	l.publish(0)
	return l
}

// State returns l's state, which is good until l next changes.
func (l *Lobby) State() LobbyState { return l.state }

// Rooms yields every room.
func (l *Lobby) Rooms() iter.Seq[*Room] { return l.state.Rooms.All() }

// Next returns the room that is next to tick, or nil.
func (l *Lobby) Next() (r *Room, deadline time.Duration) {
	if id, when, ok := l.timers.Earliest(); ok {
		return l.state.Rooms.At(id), when
	}
	return nil, 0
}

// StopTimer cancels a closed room's timer. Its last tick has served to tell its sessions.
func (l *Lobby) StopTimer(r *Room) { l.timers.Cancel(r.ID) }

func (l *Lobby) open(request wire.Join, now time.Duration) (*Room, error) {
	kind, err := l.config.kindOf(request)
	if err != nil {
		return nil, err
	}
	id, r := l.state.Rooms.Add()
	*r = Room{ID: id, Kind: l.share(kind), lobby: l}
	r.Seats = r.oneSeat[:0]
	seed := l.config.newSeed()
	if r.Mode.Shared() {
		r.Shared = &SharedState{Name: request.Room, Listed: request.Room == "" || request.Listed, Serial: l.state.Opened + 1, Seed: seed}
		r.Shared.BotDice.Seed(seed, 1)
	}
	if err := l.config.newGame(r, seed); err != nil {
		l.state.Rooms.Remove(id)
		return nil, err
	}
	if request.Room != "" && (request.Stay || r.Mode == wire.World) {
		r.Shared.Series = newSeries(request, now)
	}
	if r.Shared != nil {
		l.state.Opened++
		l.list(r)
	}
	r.schedule(now + r.Delay())
	return r, nil
}

// share returns the copy of a Kind that the lobby's rooms have in common.
func (l *Lobby) share(kind Kind) *Kind {
	if l.kinds[kind] == nil {
		l.kinds[kind] = new(kind)
	}
	return l.kinds[kind]
}

func (l *Lobby) free(r *Room) {
	l.unlist(r)
	l.StopTimer(r)
	l.state.Rooms.Remove(r.ID)
}
