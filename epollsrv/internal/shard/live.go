package shard

import (
	"time"

	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
)

// Detach says that a session's connection has gone, and reports whether the session waits
// for another. Its Link says when it has stopped waiting, and can be closed.
func (sh *Shard) Detach(s *session.Session, now time.Duration) (waits bool) {
	defer sh.recoverAndReschedule(s)
	return s.Detach(now)
}

// Resume is Enter for a session that asked to resume another. It returns that other, which
// is to take over the connection, and closes s. Or else it ends s, and returns nil.
func (sh *Shard) Resume(s *session.Session, now time.Duration) (resumed *session.Session) {
	token := s.Request.Resume
	if resumed = sh.sessions.Find(token.Session); resumed == nil || token.Shard != sh.lobby.State().Number || !resumed.Resume(s, now) {
		sh.End(s, wire.Goodbye{Reason: wire.Expired, Text: "the game is no longer there"})
		return nil
	}
	sh.setTimer(resumed)
	sh.Close(s)
	return resumed
}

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
