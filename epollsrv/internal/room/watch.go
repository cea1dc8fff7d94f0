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
func (l *Lobby) Watch(s *Seat, request wire.Watch, v Visitor, now time.Duration) (refusal *wire.Goodbye) {
	origin := v.Origin
	rooms := l.listing.public.rooms
	matches := func(r *shared) bool { return Watches(request, r.Mode) }
	if request.Room != "" || request.ID != 0 {
		rooms, matches = nil, func(*shared) bool { return true }
		r := l.find(wire.Join{Room: request.Room, ID: request.ID})
		if r == nil && request.Open.Mode != "" {
			return l.openToWatch(s, request, v, now)
		}
		if r != nil {
			rooms, refusal = []*shared{r}, r.refusal(v, request.Password, now)
		}
		if refusal != nil {
			return refusal
		}
	}
	r := busiest(rooms, func(r *shared) bool {
		_, spectators := r.population()
		return matches(r) && (spectators < maxSpectators || spectators < 2*maxSpectators && r.series != nil && r.series.isHostKey(v.Key))
	})
	if r == nil {
		r = busiest(rooms, func(r *shared) bool { return matches(r) && r.yieldingSpectator(origin) != nil })
		if r != nil {
			r.quit(r.yieldingSpectator(origin), wire.Goodbye{Reason: wire.Full, Text: "its seat has gone to a newcomer"})
		}
	}
	switch {
	case r != nil:
		r.addSpectator(s, request.Stay, v)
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

// openToWatch opens a named room with a series, whose host is the spectator.
func (l *Lobby) openToWatch(s *Seat, request wire.Watch, v Visitor, now time.Duration) (refusal *wire.Goodbye) {
	opened, refusal := l.openFor(wire.Join{Room: request.Room, Password: request.Password, Live: true, Stay: true}.WithSettings(request.Open), v, now)
	if refusal != nil {
		return refusal
	}
	r := opened.mode.(*shared)
	r.addSpectator(s, true, v)
	if r.series.host.key == "" {
		r.series.makeHost(s)
	}
	l.publish(now)
	return nil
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
		if s.Exit != nil || s.Session == NoSession || !s.member.spectator || r.series != nil && r.series.isHost(s) {
			continue
		}
		if s.silentFor(r.Now) >= live.DeadLink {
			return s
		}
		spectators = append(spectators, s)
		seats[s.member.visitor.Origin]++
	}
	if len(spectators) == 0 {
		return nil
	}
	yielding = slices.MaxFunc(spectators, func(a, b *Seat) int {
		return cmp.Or(seats[a.member.visitor.Origin]-seats[b.member.visitor.Origin], cmp.Compare(a.member.arrivedAt, b.member.arrivedAt))
	})
	if seats[yielding.member.visitor.Origin] <= seats[newcomer]+1 {
		return nil
	}
	return yielding
}

func (r *shared) addSpectator(s *Seat, stay bool, v Visitor) {
	m := r.newMember(stay)
	m.spectator, m.visitor = true, v
	r.addMember(s, m)
	r.setNumber(s, game.NoSnake)
	if r.series != nil {
		r.series.welcome(s)
	}
}

// SetOrigin says that a seat's client is now at another address.
func (s *Seat) SetOrigin(origin uint64) {
	if s.member != nil {
		s.member.visitor.Origin = origin
	}
}
