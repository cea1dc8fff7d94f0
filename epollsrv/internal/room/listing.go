package room

import (
	"maps"
	"slices"
	"sync/atomic"

	"netsnake/wire"
)

// Counts are of the rooms that are open. Any goroutine may read them.
type Counts struct {
	SharedRooms, PublicDuels, PublicArenas, PublicWorlds atomic.Int64
	WaitingDuels                                         atomic.Int64 // the public ones with an empty seat

	published atomic.Pointer[wire.Rooms]
}

// A listing has the shared rooms that can be joined or watched. It all follows from their state.
type listing struct {
	named  map[string]*shared // by wire.NameKey
	public roomSet
	vacant map[wire.Mode]*roomSet // the public rooms with a free seat, so that a join need not look at the full ones
}

// A roomSet adds and removes in constant time, and is as quick to go through as it is short.
type roomSet struct {
	rooms   []*shared
	indexes map[*shared]int
}

// put adds or removes r, and returns by how much that has changed the set's size.
func (set *roomSet) put(r *shared, belongs bool) (change int64) {
	switch i, has := set.indexes[r]; {
	case belongs == has:
		return 0
	case belongs:
		if set.indexes == nil {
			set.indexes = map[*shared]int{}
		}
		set.indexes[r], set.rooms = len(set.rooms), append(set.rooms, r)
		return 1
	default:
		last := set.rooms[len(set.rooms)-1]
		set.rooms[i], set.indexes[last] = last, i
		set.rooms = set.rooms[:len(set.rooms)-1]
		delete(set.indexes, r)
		return -1
	}
}

// Has reports whether a room of that name is open.
func (l *Lobby) Has(name string) bool { return l.listing.named[wire.NameKey(name)] != nil }

// Names returns the wire.NameKey of each such room.
func (l *Lobby) Names() []string { return slices.Collect(maps.Keys(l.listing.named)) }

func (l *Lobby) list(r *shared) {
	r.open = true
	l.SharedRooms.Add(1)
	if r.listed {
		l.directory.rooms[l.idOf(r)], l.directory.stale = r, true
	}
	if r.roomName != "" {
		l.listing.named[wire.NameKey(r.roomName)] = r
	}
	l.relist(r)
}

// unlist frees a room's name, and lets nobody else in.
func (l *Lobby) unlist(r *shared) {
	if !r.open {
		return
	}
	r.open = false
	delete(l.directory.rooms, l.idOf(r))
	l.directory.stale = true
	l.publish(r.Now)
	l.SharedRooms.Add(-1)
	if r.roomName != "" {
		delete(l.listing.named, wire.NameKey(r.roomName))
		l.reserve(r)
	}
	l.relist(r)
}

func (l *Lobby) setListed(r *shared, listed bool) {
	r.listed = listed
	if listed {
		l.directory.rooms[l.idOf(r)] = r
	} else {
		delete(l.directory.rooms, l.idOf(r))
	}
}

// refresh must be called after anything that may have filled or freed a seat.
func (l *Lobby) refresh(r *shared) {
	l.relist(r)
	l.publish(r.Now)
}

func (l *Lobby) relist(r *shared) {
	if r.roomName != "" {
		return
	}
	opened := l.listing.public.put(r, r.open)
	freed := l.vacant(r.Mode).put(r, r.open && (r.Mode == wire.World || r.flow.hasVacancy())) // there is only one world
	l.directory.stale = l.directory.stale || freed != 0
	switch {
	case opened == 0 && freed == 0:
	case r.Mode == wire.Duel:
		l.PublicDuels.Add(opened)
		l.WaitingDuels.Add(freed)
	case r.Mode == wire.World:
		l.PublicWorlds.Add(opened)
	default:
		l.PublicArenas.Add(opened)
	}
}

func (l *Lobby) vacant(mode wire.Mode) *roomSet {
	if l.listing.vacant[mode] == nil {
		l.listing.vacant[mode] = new(roomSet)
	}
	return l.listing.vacant[mode]
}

// busiest returns the suitable room with the most people, and of those the oldest. It returns nil if there is none.
func busiest(rooms []*shared, suitable func(*shared) bool) (best *shared) {
	most := -1
	for _, r := range rooms {
		if people, _ := r.population(); (people > most || people == most && r.serial < best.serial) && suitable(r) {
			best, most = r, people
		}
	}
	return best
}

// anotherDuelWaits reports whether anybody on the server is waiting for a public duel, outside one room.
func (l *Lobby) anotherDuelWaits(r *shared) bool {
	var waiting int64
	for _, other := range l.Neighbours {
		waiting += other.WaitingDuels.Load()
	}
	if _, counted := l.vacant(wire.Duel).indexes[r]; counted {
		waiting--
	}
	return waiting > 0
}
