package room

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"sync/atomic"
	"time"

	"netsnake/epollsrv/internal/slab"
	"netsnake/epollsrv/internal/timers"
	"netsnake/wire"
)

// maxSpectators keeps one room's frames to a small part of a tick.
const maxSpectators = 32

// A Lobby finds and opens rooms, and knows which is next to tick. It and its rooms
// belong to one goroutine, but any other may read the counts.
type Lobby struct {
	SharedRooms, PublicDuels, PublicArenas atomic.Int64 // of the rooms that are listed

	config *Config
	state  LobbyState
	timers timers.Heap // by room
	kinds  map[Kind]*Kind
}

// LobbyState is a Lobby as plain data.
type LobbyState struct {
	Rooms slab.Slab[Room]

	// Listed has the IDs of the shared rooms that can be joined or watched, by name and
	// the oldest first. The public ones are under the empty name.
	Listed map[string][]int32
}

// NewLobby returns a Lobby with the rooms of a state, which may be zero.
func NewLobby(c *Config, state LobbyState) *Lobby {
	l := &Lobby{config: c, state: state, kinds: map[Kind]*Kind{}}
	if state.Listed == nil {
		l.state.Listed = map[string][]int32{}
	}
	for r := range l.Rooms() {
		r.lobby = l
		r.schedule(r.Deadline)
		for _, s := range r.Seats {
			s.room = r
		}
	}
	for _, ids := range state.Listed {
		for _, id := range ids {
			l.count(state.Rooms.At(id), 1)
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
	if request.Mode.Shared() {
		r = l.find(request.Room, request.Mode, func(r *Room) bool { return r.Name() != "" || modeOf(r.Mode).hasVacancy(r) })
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
	return nil
}

// Watch seats a spectator in a room, or says why not.
func (l *Lobby) Watch(s *Seat, request wire.Watch) (refusal *wire.Goodbye) {
	r := l.find(request.Room, request.Mode, func(r *Room) bool {
		_, spectators := r.population()
		return spectators < maxSpectators
	})
	switch {
	case r != nil:
		r.add(s, spectator)
		return nil
	case l.find(request.Room, request.Mode, func(*Room) bool { return true }) != nil:
		return &wire.Goodbye{Reason: wire.Full, Text: fmt.Sprintf("%d are watching already", maxSpectators)}
	case request.Room != "":
		return &wire.Goodbye{Reason: wire.Refused, Text: fmt.Sprintf("nobody is playing in the room %q", request.Room)}
	}
	return &wire.Goodbye{Reason: wire.Refused, Text: fmt.Sprintf("nobody is playing in a public %s", cmp.Or(request.Mode, "duel or arena"))}
}

// find returns the listed room with the most people, among those that are suitable.
func (l *Lobby) find(name string, mode wire.Mode, suitable func(*Room) bool) (best *Room) {
	most := -1
	for _, id := range l.state.Listed[name] {
		if r := l.state.Rooms.At(id); (name != "" || mode == "" || r.Mode == mode) && suitable(r) && r.people() > most {
			best, most = r, r.people()
		}
	}
	return best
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
		r.Shared = &SharedState{Name: request.Room, Seed: seed}
		r.Shared.BotDice.Seed(seed, 1)
		l.state.Listed[request.Room] = append(l.state.Listed[request.Room], id)
		l.count(r, 1)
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

// unlist frees a room's name, and lets nobody else in.
func (l *Lobby) unlist(r *Room) {
	if r.Shared == nil {
		return
	}
	ids := l.state.Listed[r.Name()]
	switch i := slices.Index(ids, r.ID); {
	case i < 0:
		return
	case len(ids) == 1:
		delete(l.state.Listed, r.Name())
	default:
		l.state.Listed[r.Name()] = slices.Delete(ids, i, i+1)
	}
	l.count(r, -1)
}

func (l *Lobby) free(r *Room) {
	l.unlist(r)
	l.StopTimer(r)
	l.state.Rooms.Remove(r.ID)
}

func (l *Lobby) count(r *Room, change int64) {
	l.SharedRooms.Add(change)
	switch {
	case r.Name() != "":
	case r.Mode == wire.Duel:
		l.PublicDuels.Add(change)
	default:
		l.PublicArenas.Add(change)
	}
}
