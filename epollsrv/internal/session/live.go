package session

import (
	"cmp"
	"time"

	"netsnake/epollsrv/internal/world"
	"netsnake/wire"
	"netsnake/wire/live"
)

// Live is the part of a session that a client of the live stream has. Such a session
// outlives its connection.
type Live struct {
	Refusal string // why a command was not obeyed, until that has been sent

	// Each resume brings a new Secret. The old one holds until the client is heard again, since the new one may have been lost.
	Secret, OldSecret Secret

	Deadline time.Duration // when a silent connection, or else the wait for a new one, is given up

	Events        live.Events   // those that the client has yet to be sent
	SnapshotAfter time.Duration // no request for one is granted before this
	ChecksumTick  int           // the latest tick for which it was sent a checksum

	View *View // nil until it has been sent a part of a world

	PingedAt time.Duration
	Ping     uint16
	Pinged   bool // and not yet answered

	// These come last so that they share a word with the ping.
	NeedsSnapshot bool
	Link          Link
}

// A View is what a live client has been sent of a world.
type View struct {
	Geometry     live.Geometry
	Tick, Survey int
	Snakes       []SentSnake // by ID
	Food         world.Bitmap
}

// A SentSnake is one life of a snake: see world.Snake.
type SentSnake struct {
	ID   uint16
	Life uint32
}

// A Link says whether a live session has a connection.
type Link uint8

// The states of a link.
const (
	Attached  Link = iota
	Detached       // it waits for a resume
	Abandoned      // it has stopped waiting, and can be freed
)

// Link is Attached for every session that is not live.
func (s *Session) Link() Link {
	if s.Live == nil {
		return Attached
	}
	return s.Live.Link
}

// Heard says that a live client has sent something.
func (s *Session) Heard(now time.Duration) {
	s.Live.OldSecret, s.Live.Deadline = Secret{}, now+live.DeadLink
	s.seat.Heard(now)
}

// resumable is true of a live session while it has a game, or a result that may not have arrived.
func (s *Session) resumable() bool {
	return s.Live != nil && s.Live.Link != Abandoned && (s.Ending == nil || s.Ending.Goodbye.Reason == "" && !s.Ending.Acknowledged)
}

// Detach says that the connection has gone. It reports whether s waits for another.
func (s *Session) Detach(now time.Duration) (waits bool) {
	if !s.resumable() || s.Live.Link != Attached {
		return false
	}
	wait := live.SharedWait
	switch {
	case s.Ending != nil:
		s.Ending.KeepUntil = cmp.Or(s.Ending.KeepUntil, now+wait)
		wait = s.Ending.KeepUntil - now
		if wait <= 0 {
			return false
		}
	case s.Paused():
		wait = wire.MaxPause // the room ends the pause sooner
	case s.State == Seated && s.seat.ClientPaced():
		wait = live.SoloWait
	}
	s.Live.Link, s.Live.Deadline = Detached, now+wait
	s.seat.LoseLink()
	s.blameLink()
	return true
}

// ResumableBy reports whether the client of another session may resume s. A link that was encrypted stays so.
func (s *Session) ResumableBy(other *Session) bool {
	secret := other.Request.Resume.Secret
	return s.resumable() && (s.Live.Secret.Matches(secret) || s.Live.OldSecret.Matches(secret)) && (s.Cipher == nil || other.Cipher != nil)
}

// Resume gives s the connection of another session, by whose secret it is resumable.
func (s *Session) Resume(from *Session, now time.Duration) {
	l, secret := s.Live, from.Request.Resume.Secret
	s.blameLink()
	s.seat.Resume(now)
	s.Cipher = from.Cipher
	s.Live = &Live{Secret: l.Secret, OldSecret: l.OldSecret, Deadline: now + live.DeadLink, NeedsSnapshot: true, View: l.View}
	if l.Secret.Matches(secret) { // otherwise this is a repeat, and the client may have had the first answer
		s.Live.Secret, s.Live.OldSecret = newSecret(), l.Secret
	}
	s.Pending = Pending{Welcome: from.Pending.Welcome, Joined: true, End: s.State == Ended}
	s.Pending.Board, s.Pending.Roster = s.seat.HasBoard(), s.State == Seated && !s.seat.ClientPaced()
	s.Pending.Result = s.missedResult()
}

// linkDeadline is not ok while the link cannot time out: the connection has its own limits once a session has ended.
func (s *Session) linkDeadline() (when time.Duration, ok bool) {
	if l := s.Live; l != nil && (l.Link == Detached || l.Link == Attached && s.State != Ended) {
		return l.Deadline, true
	}
	return 0, false
}

// stopWaiting may be called on nil.
func (l *Live) stopWaiting() {
	if l != nil && l.Link == Detached {
		l.Link = Abandoned
	}
}

// blameLink puts a crash in a shared game down to the link. It is for a client that turns
// out never to have had its result: its last turns will have been lost too.
func (s *Session) blameLink() {
	if s.Ending.playedOut() && !s.seat.ClientPaced() && s.Snake().Fate.Crashed() {
		s.results.latest.Cause, s.results.latest.Killer = wire.LostLink, wire.Player{}
	}
}

// missedResult reports whether a client that resumes is to be sent its result again.
func (s *Session) missedResult() bool {
	if s.State == Ended {
		return s.Ending.playedOut()
	}
	return s.results != nil && s.seat.Waiting() && s.results.latest.Cause == wire.LostLink
}
