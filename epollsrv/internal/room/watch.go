package room

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// maxSpectators keeps one room's frames to a small part of a tick.
const maxSpectators = 32

// Watch seats a spectator in a room, or says why not.
func (l *Lobby) Watch(s *Seat, request wire.Watch, origin uint64, now time.Duration) (refusal *wire.Goodbye) {
	rooms := l.listing.public.rooms
	matches := func(r *shared) bool { return Watches(request, r.Mode) }
	if request.Room != "" || request.ID != 0 {
		rooms, matches = nil, func(*shared) bool { return true }
		if r := l.find(wire.Join{Room: request.Room, ID: request.ID}); r != nil {
			rooms = []*shared{r}
		}
	}
	r := busiest(rooms, func(r *shared) bool {
		_, spectators := r.population()
		return matches(r) && spectators < maxSpectators
	})
	if r == nil {
		r = busiest(rooms, func(r *shared) bool { return matches(r) && r.yieldingSpectator(origin) != nil })
		if r != nil {
			r.quit(r.yieldingSpectator(origin), wire.Goodbye{Reason: wire.Full, Text: "its seat has gone to a newcomer"})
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
func (r *shared) yieldingSpectator(newcomer uint64) (yielding *Seat) {
	var spectators []*Seat
	seats := map[uint64]int{}
	for _, s := range r.Seats {
		if s.Exit != nil || s.Session == NoSession || !s.member.spectator {
			continue
		}
		if s.silentFor(r.Now) >= live.DeadLink {
			return s
		}
		spectators = append(spectators, s)
		seats[s.member.origin]++
	}
	yielding = slices.MaxFunc(spectators, func(a, b *Seat) int {
		return cmp.Or(seats[a.member.origin]-seats[b.member.origin], cmp.Compare(a.member.arrivedAt, b.member.arrivedAt))
	})
	if seats[yielding.member.origin] <= seats[newcomer]+1 {
		return nil
	}
	return yielding
}

func (r *shared) addSpectator(s *Seat, stay bool, origin uint64) {
	m := r.newMember(stay)
	m.spectator, m.origin = true, origin
	r.addMember(s, m)
	r.setNumber(s, game.NoSnake)
}

// SetOrigin says that a spectator is now at another address.
func (s *Seat) SetOrigin(origin uint64) {
	if s.Watching() {
		s.member.origin = origin
	}
}
