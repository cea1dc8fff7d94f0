package shard

import (
	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/game"
)

// queueEvents passes what has happened in a room on to its live sessions.
func (sh *Shard) queueEvents(r *room.Room) {
	g, ok := r.Board.(*game.Game)
	if !ok { // a world sends what has changed, and has no events
		return
	}
	sh.events = g.TakeEvents(sh.events[:0])
	if len(sh.events) == 0 {
		return
	}
	for _, seat := range r.Seats {
		if !seat.Live() {
			continue
		}
		if s := sh.sessions.At(seat.Session); s.State == session.Seated {
			codec.QueueEvents(s, sh.events)
		}
	}
}
