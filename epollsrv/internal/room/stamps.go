package room

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

const (
	// maxAhead is how far ahead of the clock a stamp may be. An honest one is at most a round trip.
	maxAhead = 10 * time.Second

	// maxStampedTurns is how many turns may wait for their ticks. A client may send 1,000 words a second.
	maxStampedTurns = 1024

	// A crash in a shared game is put down to the link if its player has been silent for
	// this long. A client pings four times a second there.
	linkDownAfter = 600 * time.Millisecond

	// No duel starts with a player who has been silent for this long. It is just over the
	// longest time between pings, and no longer than the shortest countdown.
	linkLostAfter = 1050 * time.Millisecond
)

var errStampBackwards = errors.New("a stamp is for a tick that was vouched for already")

// Stamps is the part of a seat that a client has if it names the tick of each turn.
type Stamps struct {
	Turns   []StampedTurn // the oldest first
	HeardAt time.Duration

	Trailing // only in a solo game
}

// A StampedTurn is a turn that waits for its tick.
type StampedTurn struct {
	Tick      int32
	Direction game.Direction
}

// Heard says that the seat's client has sent something.
func (s *Seat) Heard(now time.Duration) {
	if now-s.Stamps.HeardAt > live.DeadLink { // the link was lost, or else the server was stalled
		s.Stamps.excuseLag()
	}
	s.Stamps.HeardAt = now
}

// LoseLink says that the seat's client has no connection, which counts as a long silence.
func (s *Seat) LoseLink() { s.Stamps.HeardAt -= live.DeadLink }

// linkDown reports whether the player's turns may not be getting through to a shared game.
func (s *Seat) linkDown() bool {
	return s.Stamps != nil && s.room.Shared != nil && s.room.Now-s.Stamps.HeardAt > linkDownAfter
}

func (s *Seat) linkLost() bool {
	return s.Stamps != nil && s.room.Now-s.Stamps.HeardAt >= linkLostAfter
}

// TurnAt queues a turn for a tick, or says why no honest client would send it. In a
// shared game one that is late is played on the next tick. In a solo game it vouches for its tick.
func (s *Seat) TurnAt(tick int, d game.Direction, now time.Duration) error {
	r := s.room
	switch {
	case s.Exit != nil || !s.Placed || r.Phase == Waiting || r.Phase == Paused:
		return nil
	case len(s.Stamps.Turns) == maxStampedTurns:
		return fmt.Errorf("over %d turns are waiting for their ticks", maxStampedTurns)
	case r.Shared == nil && tick <= int(s.Stamps.Vouched):
		return errStampBackwards
	}
	if err := s.checkAhead(tick, now); err != nil {
		if s.Stays() && r.Game != nil { // it may have been meant for the game before
			return nil
		}
		return err
	}
	s.Stamps.Turns = append(s.Stamps.Turns, StampedTurn{int32(tick), d})
	return s.Vouch(tick, now)
}

func (s *Seat) checkAhead(tick int, now time.Duration) error {
	r := s.room
	due, shortestDelay := r.Deadline, r.Delay()
	if r.Shared == nil {
		due, shortestDelay = s.Stamps.Due, r.Speed.Scale(r.lobby.config.MinDelay)
	}
	if tick > r.GameTick()+1+int(max(now+maxAhead-due, 0)/shortestDelay) {
		return fmt.Errorf("a stamp is over %.0f s ahead of the clock", maxAhead.Seconds())
	}
	return nil
}

// playStampedTurn passes the oldest turn to the game, if the coming tick is its own or a later one.
func (s *Seat) playStampedTurn() {
	if turns := s.Stamps.Turns; len(turns) > 0 && int(turns[0].Tick) <= s.room.GameTick()+1 {
		s.Turn(turns[0].Direction)
		s.Stamps.Turns = slices.Delete(turns, 0, 1)
	}
}

// Resume readies a seat for a client that has come back. It will send again whatever still matters.
func (s *Seat) Resume(now time.Duration) {
	s.Stamps.Turns = nil
	if s.trails() && s.Exit == nil {
		s.resumeTrailing(now)
	}
	s.Heard(now)
}

// BlameLink puts a crash in a shared game down to the link. It is for a client that turns
// out never to have had its result: its last turns will have been lost too.
func (s *Seat) BlameLink() {
	if s.Exit != nil && s.room.Shared != nil && s.Exit.Snake.Fate.Crashed() {
		s.Exit.Cause, s.Exit.Killer = wire.LostLink, wire.Player{}
	}
}

// CrashedUnseen reports whether a seat that stays lost its last snake while its link was down.
func (s *Seat) CrashedUnseen() bool {
	return s.Benched() && s.Member.LastGame != nil && s.Member.LastGame.Cause == wire.LostLink
}
