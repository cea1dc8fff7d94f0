package room

import (
	"maps"
	"time"

	"netsnake/wire"
)

// maxReservations is for one lobby. Beyond it, a room that empties is forgotten.
const maxReservations = 1024

// A reservation keeps a room that has emptied for its host, who may only have stepped out. Whoever
// comes first opens it again as it was, with its password.
type reservation struct {
	host     host
	door     door
	settings wire.Settings
}

// reserve is for a room that is closing. Only a series that was planned, and has yet to end, is kept.
func (l *Lobby) reserve(r *shared) {
	maps.DeleteFunc(l.reserved, func(_ string, kept *reservation) bool { return kept.host.isOverdue(r.Now) })
	s := r.series
	if s != nil && s.host.key != "" && s.stage != wire.Podium && (s.gathers || r.door.locked()) && len(l.reserved) < maxReservations {
		l.reserved[wire.NameKey(r.roomName)] = &reservation{host: s.host, door: r.door, settings: s.settings()}
	}
}

// openFor opens a room for a visitor, unless its reservation keeps that one out.
func (l *Lobby) openFor(request wire.Join, v Visitor, now time.Duration) (*Room, *wire.Goodbye) {
	kept := l.takeReservation(request.Room, now)
	isHost := kept != nil && (v.Key == kept.host.key || v.Key != "" && v.Key == l.config.HostKey)
	if kept != nil && !isHost {
		if refusal := kept.door.refusal(v, request.Password, now); refusal != nil {
			l.reserved[wire.NameKey(request.Room)] = kept
			return nil, refusal
		}
	}
	if kept != nil && (!isHost || request.Rounds == 0) { // a host who gives rounds has a new plan
		request = request.WithSettings(kept.settings)
		request.Stay = true // so that it has a series
	}
	opened, err := l.open(request, now)
	if err != nil {
		return nil, &wire.Goodbye{Reason: wire.Refused, Text: err.Error()}
	}
	if r, ok := opened.mode.(*shared); ok && kept != nil && r.series != nil {
		if isHost && r.door.locked() {
			kept.door.password = r.door.password
		}
		r.door, r.series.host = kept.door, kept.host
	}
	return opened, nil
}

// takeReservation returns nil if a room has none that still holds.
func (l *Lobby) takeReservation(room string, now time.Duration) *reservation {
	if room == "" {
		return nil
	}
	kept := l.reserved[wire.NameKey(room)]
	delete(l.reserved, wire.NameKey(room))
	if kept == nil || kept.host.isOverdue(now) {
		return nil
	}
	return kept
}
