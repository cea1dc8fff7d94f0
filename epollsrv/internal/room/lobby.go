package room

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"

	"netsnake/epollsrv/internal/slab"
	"netsnake/epollsrv/internal/timers"
	"netsnake/wire"
)

// maxSpectators keeps one room's frames to a small part of a tick.
const maxSpectators = 32

// A Lobby finds and opens rooms, and knows which is next to tick. It and its rooms
// belong to one goroutine.
type Lobby struct {
	Counts

	// Neighbours are the counts of all the server's lobbies. Set it before the first join, if there are several.
	Neighbours []*Counts

	config  *Config
	state   LobbyState
	listing listing
	timers  timers.Heap // by room
	kinds   map[Kind]*Kind
}

// LobbyState is a Lobby as plain data.
type LobbyState struct {
	Rooms  slab.Slab[Room]
	Opened uint64 // how many shared rooms it has had
}

// NewLobby returns a Lobby with the rooms of a state, which may be zero.
func NewLobby(c *Config, state LobbyState) *Lobby {
	l := &Lobby{config: c, state: state, kinds: map[Kind]*Kind{}, listing: listing{named: map[string]*Room{}, vacant: map[wire.Mode]*roomSet{}}}
	for r := range l.Rooms() {
		r.lobby = l
		r.schedule(r.Deadline)
		for _, s := range r.Seats {
			s.room = r
		}
		if r.Shared != nil && r.Shared.Listed {
			l.list(r)
		}
	}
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

// Join seats a player in a room, or says why not. The request must be valid, and have
// a mode. A named room that is open keeps its own.
func (l *Lobby) Join(s *Seat, request wire.Join, now time.Duration) (refusal *wire.Goodbye) {
	var r *Room
	if request.Room != "" {
		r = l.listing.named[wire.NameKey(request.Room)]
	} else if request.Mode.Shared() {
		r = busiest(l.vacant(request.Mode).rooms, func(*Room) bool { return true })
	}
	if r == nil {
		var err error
		if r, err = l.open(request, now); err != nil {
			return &wire.Goodbye{Reason: wire.Refused, Text: err.Error()}
		}
	}
	if !modeOf(r.Mode).hasVacancy(r) {
		return &wire.Goodbye{Reason: wire.Full, Text: fmt.Sprintf("the room %q is full", r.Name())}
	}
	r.Now, s.Name, s.Bot = now, cmp.Or(request.Name, wire.Anonymous), request.Bot
	modeOf(r.Mode).admit(r, s)
	l.relist(r)
	return nil
}

// Watch seats a spectator in a room, or says why not.
func (l *Lobby) Watch(s *Seat, request wire.Watch) (refusal *wire.Goodbye) {
	rooms, matches := l.listing.public.rooms, func(r *Room) bool { return request.Mode == "" || r.Mode == request.Mode }
	if request.Room != "" {
		rooms, matches = nil, func(*Room) bool { return true }
		if r := l.listing.named[wire.NameKey(request.Room)]; r != nil {
			rooms = []*Room{r}
		}
	}
	r := busiest(rooms, func(r *Room) bool {
		_, spectators := r.population()
		return matches(r) && spectators < maxSpectators
	})
	switch {
	case r != nil:
		r.add(s, spectator)
		return nil
	case slices.ContainsFunc(rooms, matches):
		return &wire.Goodbye{Reason: wire.Full, Text: fmt.Sprintf("%d are watching already", maxSpectators)}
	case request.Room != "":
		return &wire.Goodbye{Reason: wire.Refused, Text: fmt.Sprintf("nobody is playing in the room %q", request.Room)}
	}
	return &wire.Goodbye{Reason: wire.Refused, Text: fmt.Sprintf("nobody is playing in a public %s", cmp.Or(request.Mode, "duel or arena"))}
}

func (l *Lobby) open(request wire.Join, now time.Duration) (*Room, error) {
	seed := l.config.newSeed()
	g, err := l.config.newGame(request.Mode, seed)
	if err != nil {
		return nil, err
	}
	id, r := l.state.Rooms.Add()
	*r = Room{ID: id, Kind: l.kindOf(request), Game: g, lobby: l}
	r.Seats = r.oneSeat[:0]
	if r.Mode.Shared() {
		l.state.Opened++
		r.Shared = &SharedState{Name: request.Room, Serial: l.state.Opened, Seed: seed}
		r.Shared.BotDice.Seed(seed, 1)
		l.list(r)
	}
	r.schedule(now + r.Delay())
	return r, nil
}

func (l *Lobby) kindOf(request wire.Join) *Kind {
	kind := Kind{request.Mode, cmp.Or(request.Speed, wire.Normal)}
	if kind.Mode.Shared() {
		kind.Speed = wire.Normal
	}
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
