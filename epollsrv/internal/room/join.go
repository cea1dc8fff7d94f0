package room

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"netsnake/wire"
	"netsnake/wire/live"
)

// maxSpectators keeps one room's frames to a small part of a tick.
const maxSpectators = 32

var roomGone = &wire.Goodbye{Reason: wire.Refused, Text: "that room has closed"}

// Join seats a player in a room, or says why not. The request must be valid, and have
// a mode. A room that is open keeps its own. For the identity, see Record.
func (l *Lobby) Join(s *Seat, request wire.Join, identity string, now time.Duration) (refusal *wire.Goodbye) {
	r := l.find(request)
	if r != nil && r.dismissLostSelf(identity, now) {
		r = l.find(request) // that may have closed it
	}
	if r == nil && request.ID != 0 {
		return roomGone
	}
	if r == nil {
		var err error
		if r, err = l.open(request, now); err != nil {
			return &wire.Goodbye{Reason: wire.Refused, Text: err.Error()}
		}
	}
	s.Name, s.Bot = cmp.Or(request.Name, wire.Anonymous), request.Bot
	r.Now = now
	if !r.mode().hasVacancy(r) || r.Shared != nil && r.Shared.Series != nil && !request.Stay && !r.hasSeatFor(identity) {
		return r.full()
	}
	if r.Shared != nil {
		own := r.recordOf(identity)
		r.enrol(s, request.Stay && r.keepsPlaces(), own)
		if r.Shared.Series != nil {
			r.Shared.Series.arrive(s, identity, own)
		}
	}
	r.mode().admit(r, s)
	l.relist(r)
	l.publish(now)
	return nil
}

// find returns nil if the request is for a room that is not open.
func (l *Lobby) find(request wire.Join) *Room {
	switch {
	case request.ID != 0:
		return l.directory.rooms[request.ID]
	case request.Room != "":
		return l.listing.named[wire.NameKey(request.Room)]
	case !request.Mode.Shared():
		return nil
	}
	rooms := l.vacant(request.Mode).rooms
	if len(rooms) == 1 { // counting the people of a world would take long
		return rooms[0]
	}
	return busiest(rooms, func(*Room) bool { return true })
}

func (r *Room) full() *wire.Goodbye {
	if r.Name() == "" {
		return &wire.Goodbye{Reason: wire.Full, Text: fmt.Sprintf("the %s is full", r.Mode)}
	}
	return &wire.Goodbye{Reason: wire.Full, Text: fmt.Sprintf("the room %q is full", r.Name())}
}

// Watch seats a spectator in a room, or says why not.
func (l *Lobby) Watch(s *Seat, request wire.Watch, origin uint64, now time.Duration) (refusal *wire.Goodbye) {
	rooms := l.listing.public.rooms
	matches := func(r *Room) bool { return Watches(request, r.Mode) }
	if request.Room != "" || request.ID != 0 {
		rooms, matches = nil, func(*Room) bool { return true }
		if r := l.find(wire.Join{Room: request.Room, ID: request.ID}); r != nil {
			rooms = []*Room{r}
		}
	}
	r := busiest(rooms, func(r *Room) bool {
		_, spectators := r.population()
		return matches(r) && spectators < maxSpectators
	})
	if r == nil {
		r = busiest(rooms, func(r *Room) bool { return matches(r) && r.yieldingSpectator(origin) != nil })
		if r != nil {
			r.yieldingSpectator(origin).quit(wire.Goodbye{Reason: wire.Full, Text: "its seat has gone to a newcomer"})
		}
	}
	switch {
	case r != nil:
		r.addSpectator(s, request.Stay, origin)
		l.publish(now)
		return nil
	case slices.ContainsFunc(rooms, matches):
		return &wire.Goodbye{Reason: wire.Full, Text: fmt.Sprintf("%d are watching already", maxSpectators)}
	case request.ID != 0:
		return roomGone
	case request.Room != "":
		return &wire.Goodbye{Reason: wire.Refused, Text: fmt.Sprintf("nobody is playing in the room %q", request.Room)}
	}
	return &wire.Goodbye{Reason: wire.Refused, Text: fmt.Sprintf("nobody is playing in a public %s", cmp.Or(request.Mode, "duel or arena"))}
}

// Watches reports whether a public room of a mode would do for a spectator. One that
// takes frames gets a world only by asking for it, since it would see little of it.
func Watches(request wire.Watch, mode wire.Mode) bool {
	return request.Mode == mode || request.Mode == "" && (mode != wire.World || request.Live)
}

// yieldingSpectator returns the one who gives way to a newcomer, or nil. That is one whose link is
// down, or else the latest from the address that has the most, if that leaves it no fewer than the newcomer's.
func (r *Room) yieldingSpectator(newcomer uint64) (yielding *Seat) {
	var spectators []*Seat
	seats := map[uint64]int{}
	for _, s := range r.Seats {
		if s.Exit != nil || s.Session == NoSession || !s.Member.Spectator {
			continue
		}
		if s.Stamps != nil && r.Now-s.Stamps.HeardAt >= live.DeadLink {
			return s
		}
		spectators = append(spectators, s)
		seats[s.Member.Origin]++
	}
	yielding = slices.MaxFunc(spectators, func(a, b *Seat) int {
		return cmp.Or(seats[a.Member.Origin]-seats[b.Member.Origin], cmp.Compare(a.Member.ArrivedAt, b.Member.ArrivedAt))
	})
	if seats[yielding.Member.Origin] <= seats[newcomer]+1 {
		return nil
	}
	return yielding
}

func (r *Room) addSpectator(s *Seat, stay bool, origin uint64) {
	s.Member = &Member{Spectator: true, Origin: origin, ArrivedAt: r.Now, Stay: stay && r.keepsPlaces()}
	r.place(s, watching)
	if r.Mode == wire.World {
		r.openCamera(s)
		r.moveCamera(s)
	}
}
