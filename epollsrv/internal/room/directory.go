package room

import (
	"cmp"
	"slices"
	"time"

	"netsnake/wire"
)

const (
	// maxDirectory is the most rooms in a list.
	maxDirectory = 100

	// A list that goes through more than quickSeats seats is made at most every publishEvery.
	quickSeats, publishEvery = 256, time.Second

	// A room's ID has its lobby's number in the lowest bits, then its serial number, and then its node's tag.
	lobbyBits, serialBits = 8, 32
)

// A directory has the rooms that anybody may find.
type directory struct {
	rooms  map[int64]*shared // by ID
	stale  bool              // what has been published may be out of date
	nextAt time.Duration     // it is not published again before this
}

// LobbyOf returns the number of the lobby that has, or had, the room with an ID.
func LobbyOf(id int64) int { return int(id & (1<<lobbyBits - 1)) }

// NodeOf returns the tag of the node that has, or had, the room with an ID.
func NodeOf(id int64) int32 { return int32(id >> (lobbyBits + serialBits)) }

func (l *Lobby) idOf(r *shared) int64 {
	return int64(l.config.Node)<<(lobbyBits+serialBits) | int64(uint32(r.serial))<<lobbyBits | int64(l.Number)
}

// publish brings the list that other lobbies read up to date, if it is time.
func (l *Lobby) publish(now time.Duration) {
	d := &l.directory
	if !d.stale || now < d.nextAt && len(d.rooms) > 0 {
		return
	}
	var list wire.Rooms
	seats := 0
	for id, r := range d.rooms {
		entry := wire.Room{ID: id, Mode: r.Mode, Name: r.Name(), Full: !r.flow.hasVacancy(), Locked: r.door.locked()}
		entry.People, entry.Spectators = r.population()
		list.Rooms, seats = append(list.Rooms, entry), seats+len(r.Seats)
	}
	l.published.Store(new(busiestFirst(list)))
	d.stale, d.nextAt = false, 0
	if seats > quickSeats {
		d.nextAt = now + publishEvery
	}
}

// Directory lists the rooms of all the server's lobbies. Any goroutine may call it.
func (l *Lobby) Directory() (all wire.Rooms) {
	for _, lobby := range l.Neighbours {
		if list := lobby.published.Load(); list != nil {
			all.Rooms, all.More = append(all.Rooms, list.Rooms...), all.More+list.More
		}
	}
	return busiestFirst(all)
}

// Merge returns a new list with the rooms and the players of two.
func Merge(a, b wire.Rooms) wire.Rooms {
	return busiestFirst(wire.Rooms{Players: a.Players + b.Players, Rooms: slices.Concat(a.Rooms, b.Rooms), More: a.More + b.More})
}

func busiestFirst(list wire.Rooms) wire.Rooms {
	slices.SortFunc(list.Rooms, func(a, b wire.Room) int { return cmp.Or(b.People-a.People, cmp.Compare(a.ID, b.ID)) })
	if extra := len(list.Rooms) - maxDirectory; extra > 0 {
		list.Rooms, list.More = slices.Clone(list.Rooms[:maxDirectory]), list.More+extra
	}
	return list
}
