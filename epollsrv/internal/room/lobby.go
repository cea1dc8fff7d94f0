package room

import (
	"iter"
	"time"

	"netsnake/epollsrv/internal/slab"
	"netsnake/epollsrv/internal/timers"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/wire"
)

// A Lobby finds and opens rooms, and knows which is next to tick. It and its rooms
// belong to one goroutine.
type Lobby struct {
	Counts

	// Neighbours are the counts of all the server's lobbies, its own too. Set it before the first join, if there are several.
	Neighbours []*Counts

	// ForEach is how a world goes through its snakes and seats. It starts out as world.OneByOne.
	ForEach game.ForEach

	Number int32 // among the lobbies of its server

	config    *Config
	rooms     slab.Slab[Room]
	opened    uint64 // how many shared rooms it has had
	listing   listing
	directory directory
	reserved  map[string]*reservation // by wire.NameKey
	timers    timers.Heap             // by room
	kinds     map[Kind]*Kind
}

// NewLobby returns a Lobby with no rooms.
func NewLobby(c *Config, number int32) *Lobby {
	l := &Lobby{
		ForEach:   world.OneByOne,
		Number:    number,
		config:    c,
		reserved:  map[string]*reservation{},
		kinds:     map[Kind]*Kind{},
		listing:   listing{named: map[string]*shared{}, vacant: map[wire.Mode]*roomSet{}},
		directory: directory{rooms: map[int64]*shared{}},
	}
	l.Neighbours = []*Counts{&l.Counts}
	return l
}

// Rooms yields every room.
func (l *Lobby) Rooms() iter.Seq[*Room] { return l.rooms.All() }

// Next returns the room that is next to tick, or nil.
func (l *Lobby) Next() (r *Room, deadline time.Duration) {
	if id, when, ok := l.timers.Earliest(); ok {
		return l.rooms.At(id), when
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
	id, r := l.rooms.Add()
	*r = Room{ID: id, Kind: l.share(kind), Now: now, lobby: l}
	r.Seats, r.mode = r.oneSeat[:0], newMode(r, request.Live)
	if err := r.mode.start(request); err != nil {
		l.rooms.Remove(id)
		return nil, err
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
	r.mode.unlist()
	l.StopTimer(r)
	l.rooms.Remove(r.ID)
}
