package shard

import (
	"fmt"
	"runtime/debug"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
)

// A Report is the result of Tick.
type Report struct {
	Sessions []*session.Session // those that may now have Output; good until the next Upcoming or Tick
	Ticked   bool               // it was a tick of a game
	Due      time.Duration      // for when that was
	Skipped  int                // frames that were still pending, and were replaced
}

// Deadline returns when Tick is next due, if ever.
func (sh *Shard) Deadline() (when time.Duration, ok bool) {
	r, s, when := sh.next()
	return when, r != nil || s != nil
}

// next returns the room or else the session whose timer is the earliest.
func (sh *Shard) next() (r *room.Room, s *session.Session, when time.Duration) {
	r, when = sh.lobby.Next()
	if id, sessionWhen, ok := sh.timers.Earliest(); ok && (r == nil || sessionWhen < when) {
		return nil, sh.sessions.At(id), sessionWhen
	}
	return r, nil, when
}

// Upcoming returns the sessions that the earliest timer is for. The slice is good until the next Upcoming or Tick.
func (sh *Shard) Upcoming() []*session.Session {
	switch r, s, _ := sh.next(); {
	case s != nil:
		sh.upcoming = append(sh.upcoming[:0], s)
		return sh.upcoming
	case r != nil:
		return sh.sessionsIn(r)
	}
	return nil
}

func (sh *Shard) sessionsIn(r *room.Room) []*session.Session {
	sh.upcoming = sh.upcoming[:0]
	for _, seat := range r.Seats {
		if s := sh.seatedIn(seat); s != nil {
			sh.upcoming = append(sh.upcoming, s)
		}
	}
	return sh.upcoming
}

// seatedIn returns nil for the seat of a bot, or of a session whose game is over.
func (sh *Shard) seatedIn(seat *room.Seat) *session.Session {
	if seat.Session == room.NoSession {
		return nil
	}
	if s := sh.sessions.At(seat.Session); s.State == session.Seated {
		return s
	}
	return nil
}

// Tick runs the earliest timer, if that is due at now.
func (sh *Shard) Tick(now time.Duration) (report Report) {
	r, s, when := sh.next()
	if when > now {
		return report
	}
	if s != nil {
		report.Sessions = sh.Upcoming()
		sh.expire(s, now)
	} else if r != nil {
		report = sh.tickRoom(r, now)
	}
	return report
}

func (sh *Shard) expire(s *session.Session, now time.Duration) {
	defer sh.recoverAndReschedule(s)
	s.Expire(now)
}

func (sh *Shard) tickRoom(r *room.Room, now time.Duration) (report Report) {
	var stack string
	report.Due = r.Deadline()
	report.Ticked, stack = sh.tickOrClose(r, now)
	if r.Phase == room.Closed {
		sh.lobby.StopTimer(r)
	}
	if _, isWorld := r.Board.(*world.World); isWorld {
		report.Sessions, report.Skipped = sh.syncWorld(r)
	} else {
		report.Sessions, report.Skipped = sh.syncRoom(r)
	}
	if stack != "" && len(report.Sessions) > 0 {
		report.Sessions[0].Fail(stack) // which keeps it for the log
		sh.setTimer(report.Sessions[0])
	}
	return report
}

// tickOrClose closes a room whose tick panics, and returns the stack then.
func (sh *Shard) tickOrClose(r *room.Room, now time.Duration) (ticked bool, stack string) {
	defer func() {
		if value := recover(); value != nil {
			r.Close(session.Fault)
			stack = fmt.Sprintf("%v\n%s", value, debug.Stack())
		}
	}()
	ticked = r.Tick(now)
	sh.queueEvents(r)
	return ticked, ""
}

// syncRoom tells a room's sessions of its tick, and returns them with the number that have skipped a frame.
func (sh *Shard) syncRoom(r *room.Room) (sessions []*session.Session, skipped int) {
	sessions = sh.sessionsIn(r)
	for _, s := range sessions {
		if sh.sync(s) {
			skipped++
		}
	}
	return sessions, skipped
}

func (sh *Shard) sync(s *session.Session) (skipped bool) {
	if hasPlainNews(s.Seat()) {
		return s.Sync()
	}
	defer sh.recoverAndReschedule(s)
	return s.Sync()
}

// hasPlainNews reports whether Sync will only move flags from a seat to its session, as it does on nearly every tick.
func hasPlainNews(seat *room.Seat) bool { return seat.Exit == nil && !seat.Changes.Result }
