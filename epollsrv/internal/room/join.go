package room

import (
	"time"

	"netsnake/wire"
)

var roomGone = &wire.Goodbye{Reason: wire.Refused, Text: "that room has closed"}

// Join seats a player in a room, or says why not. The request must be valid, and have
// a mode. A room that is open keeps its own.
func (l *Lobby) Join(s *Seat, request wire.Join, v Visitor, now time.Duration) (refusal *wire.Goodbye) {
	if r := l.find(request); r != nil {
		if refusal := r.refusal(v, request.Password, now); refusal != nil {
			return refusal
		}
		if r.series != nil {
			r.series.dismissLostSelf(v.Identity, now) // which may close the room
		}
	}
	s.Bot = request.Bot
	if r := l.find(request); r != nil {
		r.Now = now
		return r.join(s, request, v)
	}
	if request.ID != 0 {
		return roomGone
	}
	r, refusal := l.openFor(request, v, now)
	if refusal != nil {
		return refusal
	}
	return r.mode.join(s, request, v)
}

// find returns nil if the request is for a room that is not open.
func (l *Lobby) find(request wire.Join) *shared {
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
	return busiest(rooms, func(*shared) bool { return true })
}
