package shard

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
)

// A Report is what a call of Tick came to.
type Report struct {
	Sessions []*session.Session // those that may now have Output; good until the next Due or Tick
	Ticked   bool               // it was a tick of a game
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

// Due returns the sessions that the next Tick concerns. The slice is good until the next Due or Tick.
func (sh *Shard) Due() []*session.Session {
	r, s, _ := sh.next()
	return sh.concerned(r, s)
}

func (sh *Shard) concerned(r *room.Room, s *session.Session) []*session.Session {
	sh.due = sh.due[:0]
	if s != nil {
		sh.due = append(sh.due, s)
	} else if r != nil {
		for _, seat := range r.Seats {
			if seat.Session != room.NoSession {
				sh.due = append(sh.due, sh.sessions.At(seat.Session))
			}
		}
	}
	return sh.due
}

// Tick runs the earliest timer, if that is due at now.
func (sh *Shard) Tick(now time.Duration) (report Report) {
	r, s, when := sh.next()
	if when > now {
		return report
	}
	report.Sessions = sh.concerned(r, s)
	if s != nil {
		sh.expire(s)
	} else if r != nil {
		sh.tickRoom(r, now, &report)
	}
	return report
}

func (sh *Shard) expire(s *session.Session) {
	defer sh.recoverAndReschedule(s)
	s.Expire()
}

func (sh *Shard) tickRoom(r *room.Room, now time.Duration, report *Report) {
	report.Ticked = tickOrClose(r, now, report.Sessions)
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
func tickOrClose(r *room.Room, now time.Duration, sessions []*session.Session) bool {
	defer func() {
		if value := recover(); value != nil {
			r.Close(session.Fault)
			if i := slices.IndexFunc(sessions, func(s *session.Session) bool { return s.State == session.Seated }); i >= 0 {
				sessions[i].Fail(fmt.Sprintf("%v\n%s", value, debug.Stack()))
			}
		}
	}()
	return r.Tick(now)
}

func (sh *Shard) sync(s *session.Session) (skipped bool) {
	defer sh.recoverAndReschedule(s)
	return s.Sync()
}
