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

	// lobbyBits is the part of a room's ID that says which lobby has it.
	lobbyBits = 8
)

// A directory has the rooms that anybody may find.
type directory struct {
	rooms  map[int64]*Room // by ID
	stale  bool            // what has been published may be out of date
	nextAt time.Duration   // it is not published again before this
}

// LobbyOf returns the number of the lobby that has, or had, the room with an ID.
func LobbyOf(id int64) int { return int(id & (1<<lobbyBits - 1)) }

func (l *Lobby) idOf(r *Room) int64 { return int64(r.Shared.Serial)<<lobbyBits | int64(l.state.Number) }

// publish brings the list that other lobbies read up to date, if it is time.
func (l *Lobby) publish(now time.Duration) {
	d := &l.directory
	if !d.stale || now < d.nextAt && len(d.rooms) > 0 {
		return
	}
	var list wire.Rooms
	seats := 0
	for id, r := range d.rooms {
		entry := wire.Room{ID: id, Mode: r.Mode, Name: r.Name(), Full: !r.mode().hasVacancy(r)}
		entry.People, entry.Spectators = r.population()
		list.Rooms, seats = append(list.Rooms, entry), seats+len(r.Seats)
	}
	l.published.Store(new(busiestFirst(list)))
	if d.stale, d.nextAt = false, 0; seats > quickSeats {
		d.nextAt = now + publishEvery
	}
}

// Directory lists the rooms of all the server's lobbies.
func (l *Lobby) Directory() (all wire.Rooms) {
	for _, lobby := range l.Neighbours {
		if list := lobby.published.Load(); list != nil {
			all.Rooms, all.More = append(all.Rooms, list.Rooms...), all.More+list.More
		}
	}
	return busiestFirst(all)
}

func busiestFirst(list wire.Rooms) wire.Rooms {
	slices.SortFunc(list.Rooms, func(a, b wire.Room) int { return cmp.Or(b.People-a.People, cmp.Compare(a.ID, b.ID)) })
	if extra := len(list.Rooms) - maxDirectory; extra > 0 {
		list.Rooms, list.More = slices.Clone(list.Rooms[:maxDirectory]), list.More+extra
	}
	return list
}
