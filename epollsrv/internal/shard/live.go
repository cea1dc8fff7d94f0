package shard

import (
	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
)

// queueEvents passes what has happened in a room on to its live sessions.
func (sh *Shard) queueEvents(r *room.Room) {
	if r.Game == nil { // a world sends what has changed, and has no events
		return
	}
	if sh.events = r.Game.TakeEvents(sh.events[:0]); len(sh.events) == 0 {
		return
	}
	for _, seat := range r.Seats {
		if seat.Stamps == nil {
			continue
		}
		if s := sh.sessions.At(seat.Session); s.State == session.Seated {
			codec.QueueEvents(s, sh.events)
		}
	}
}
