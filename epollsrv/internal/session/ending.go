package session

import (
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// Fault is the goodbye after a panic.
var Fault = wire.Goodbye{Reason: wire.Failed, Text: "the server had a fault"}

// An Ending is how a session came to its end.
type Ending struct {
	Goodbye      wire.Goodbye  // it has no reason if the game was played to its end
	Acknowledged bool          // the client has left, so it will not resume
	KeepUntil    time.Duration // the result waits no longer for a live client; 0 until it first has to
	Panic        string        // the value and the stack, if a panic ended it
}

// End stops s where it stands, unless it has ended. A greeted client is told why.
// The score so far still counts.
func (s *Session) End(why wire.Goodbye) {
	s.Live.stopWaiting()
	if s.State == Ended {
		return
	}
	if s.Ending == nil {
		s.cutShort(why)
	}
	s.finish()
}

func (s *Session) cutShort(why wire.Goodbye) {
	s.Ending = &Ending{Goodbye: why}
	if s.seat == nil {
		return
	}
	s.seat.Leave(why)
	s.dropStaleChanges()
	if !s.seat.Placed {
		return
	}
	if why.Reason == wire.Stopping { // which is no forfeit
		s.noteGame(nil)
	} else {
		s.noteGame(s.seat.LastGame.Rated)
	}
}

// playedOut reports whether a game was played to its end. e may be nil.
func (e *Ending) playedOut() bool { return e != nil && e.Goodbye.Reason == "" }

// conclude follows a game that was played to its end.
func (s *Session) conclude() {
	s.dropStaleChanges()
	s.Ending, s.Pending.Result = new(Ending), false // until finish
	s.awaitRank(s.seat.Room().Now)
}

// awaitRank holds the last words back, if they can have a rank. Only a greeted player can be told one.
func (s *Session) awaitRank(now time.Duration) {
	if s.HasGames() && s.Greeted {
		s.State, s.Deadline = Ranking, now+rankWait
	} else {
		s.finish()
	}
}

func (s *Session) finish() {
	s.State, s.Pending.End = Ended, true
	s.Pending.Result = s.Pending.Result || s.Ending.playedOut()
}

// dropStaleChanges forgets what a room can no longer show to a client that is out of it.
func (s *Session) dropStaleChanges() {
	s.Pending.Roster, s.Pending.Countdown, s.Pending.Reseated = false, false, false
	s.Pending.Pause, s.Pending.Notice = false, false
	s.Pending.Board = s.Pending.Board && s.seat.HasBoard()
}

// Fail ends s and closes its room, after a panic. The game cannot be trusted by then,
// so nothing more is sent of it.
func (s *Session) Fail(report string) {
	if s.seat != nil && s.seat.Room() == nil {
		s.seat = nil
	}
	if s.seat != nil {
		s.seat.Room().Close(Fault)
	}
	s.Live.stopWaiting()
	s.Ending, s.Pending = &Ending{Goodbye: Fault, Panic: report}, Pending{Welcome: s.Pending.Welcome}
	s.finish()
}

// Close gives up the session's seat, if it has one.
func (s *Session) Close() {
	if s.seat != nil {
		s.seat.Leave(wire.Goodbye{Reason: wire.Left})
		s.seat.Release()
		s.seat = nil
	}
}

// Cause says, for a log, why a session that has an Ending came to it.
func (s *Session) Cause() string {
	switch fate := s.Snake().Fate; {
	case s.Ending.Goodbye.Reason != "":
		return s.Ending.Goodbye.Text
	case s.Result().Cause == wire.LostLink:
		return "crashed while its link was down"
	case fate == game.Playing && s.seat.Room().Mode != wire.Duel:
		return "the round ended"
	case s.seat.Watching() || fate == game.Playing:
		return "the duel ended"
	default:
		return fate.String()
	}
}
