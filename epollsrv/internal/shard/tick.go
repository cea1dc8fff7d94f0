package shard

import (
	"fmt"
	"runtime/debug"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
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
	r, s, _ := sh.next()
	return sh.sessionsOf(r, s)
}

func (sh *Shard) sessionsOf(r *room.Room, s *session.Session) []*session.Session {
	sh.upcoming = sh.upcoming[:0]
	if s != nil {
		sh.upcoming = append(sh.upcoming, s)
	} else if r != nil {
		for _, seat := range r.Seats {
			if seat.Session == room.NoSession {
				continue
			}
			if s := sh.sessions.At(seat.Session); s.State == session.Seated {
				sh.upcoming = append(sh.upcoming, s)
			}
		}
	}
	return sh.upcoming
}

// Tick runs the earliest timer, if that is due at now.
func (sh *Shard) Tick(now time.Duration) (report Report) {
	r, s, when := sh.next()
	if when > now {
		return report
	}
	report.Sessions = sh.sessionsOf(r, s)
	if s != nil {
		sh.expire(s, now)
	} else if r != nil {
		sh.tickRoom(r, now, &report)
	}
	return report
}

func (sh *Shard) expire(s *session.Session, now time.Duration) {
	defer sh.recoverAndReschedule(s)
	s.Expire(now)
}

func (sh *Shard) tickRoom(r *room.Room, now time.Duration, report *Report) {
	report.Due = r.Deadline()
	report.Ticked = sh.tickOrClose(r, now, report.Sessions)
	if r.Phase == room.Closed {
		sh.lobby.StopTimer(r)
	}
	for _, s := range report.Sessions {
		if sh.sync(s) {
			report.Skipped++
		}
	}
}

// tickOrClose closes a room whose tick panics. One of its sessions keeps the stack, for the log.
func (sh *Shard) tickOrClose(r *room.Room, now time.Duration, sessions []*session.Session) bool {
	defer func() {
		if value := recover(); value != nil {
			r.Close(session.Fault)
			if len(sessions) > 0 {
				sessions[0].Fail(fmt.Sprintf("%v\n%s", value, debug.Stack()))
			}
		}
	}()
	ticked := r.Tick(now)
	sh.queueEvents(r)
	return ticked
}

func (sh *Shard) sync(s *session.Session) (skipped bool) {
	if seat := s.Seat(); s.State == session.Seated && seat.Exit == nil && !seat.Changes.Result {
		return s.Sync() // which only moves flags, as it does on nearly every tick
	}
	defer sh.recoverAndReschedule(s)
	return s.Sync()
}
