// Package session owns one player's stay on the server: who it is, what it asked
// for, its seat, and what it has yet to be sent.
//
// It knows nothing of sockets, bytes or the rules, and reads no clock.
package session

import (
	"fmt"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/store"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
	"netsnake/wire/secure"
)

const (
	// firstWordWait is how long a duel or arena listener waits for a greeting before
	// it takes a client for classic. A seat, unlike a solo game, cannot be taken back unseen.
	firstWordWait = 500 * time.Millisecond

	// joinWait is how long a greeted client may count as a player without a game.
	joinWait = 10 * time.Second

	// rankWait is how long a result waits for its score to reach the disk.
	rankWait = time.Second
)

// A State is how far a session has got.
type State uint8

// The states. A session only moves down this list, except that a greeting takes
// it back to Choosing from the game that connecting started, as the end of a handshake does.
const (
	Refusing    State = iota // it gets no game, and waits for a greeting so that it can say why
	Opening                  // it waits for the first word, to learn whether the client is classic
	Choosing                 // it waits for a join, a watch, a resume, or a request for the scores or the rooms
	Handshaking              // it waits for the answer to its handshake, which will call Encrypt and take it back to Choosing
	Checking                 // it waits for its key to be verified and its name looked up, which will call Identify
	Seeking                  // it is on its way to the loop that has its room, which will call Enter
	Seated                   // it is in a room
	Ranking                  // its game is over, and it waits for the score to reach the disk
	Ended                    // only its last bytes have yet to go out
)

// A Session is one player or spectator.
type Session struct {
	ID   int32
	Conn int32 // whatever number its owner finds the connection by

	State    State
	Greeted  bool // the client takes messages
	Rankable bool // the server ranks scores
	Pending  Pending

	Deadline time.Duration // when the wait of its State is given up: see NextDeadline
	Request  *Request      // once in a solo game, of which there may be many thousands, it keeps only the listener's
	Ending   *Ending       // set when it is Refusing, Ranking or Ended

	Cipher   *secure.Cipher // nil unless its link is encrypted
	Live     *Live          // nil unless it has been in a room on the live stream
	identity *Identity      // nil unless it has given a name or proved a key
	results  *results       // nil until a game has ended

	seat *room.Seat // nil unless it has been in a room
}

// Pending is what a client has yet to be sent. No output is queued: a client that is slow
// to read gets the newest state when it has room again, and skips the rest whole.
type Pending struct {
	room.Changes
	Welcome, Handshake, Scores, Rooms, Devices, Joined, Notice, End bool
}

// Open starts the session of a new connection. A solo game starts at once, as the original protocol demands.
func (s *Session) Open(l *room.Lobby, listener Listener, now time.Duration) {
	s.Request = listener.classicRequest()
	s.State, s.Deadline = Opening, now+firstWordWait
	if !listener.Mode.Shared() {
		s.Enter(l, 0, now)
	}
}

// Refuse starts a session that gets no game. It waits until the deadline for a greeting.
func (s *Session) Refuse(why wire.Goodbye, deadline time.Duration) {
	s.State, s.Deadline, s.Request, s.Ending = Refusing, deadline, publicRequests[wire.Solo], &Ending{Goodbye: why}
}

// NextDeadline returns when Expire is due, if ever. A seated session's game goes by its room's timer.
func (s *Session) NextDeadline() (when time.Duration, ok bool) {
	when, ok = s.linkDeadline()
	if s.State != Seeking && s.State != Seated && s.State != Ended && (!ok || s.Deadline < when) {
		return s.Deadline, true
	}
	return when, ok
}

// Expire gives up what s was waiting for.
func (s *Session) Expire(now time.Duration) {
	if when, ok := s.linkDeadline(); ok && when <= now {
		if !s.Detach(now) {
			s.End(wire.Goodbye{Reason: wire.Left, Text: "its link was lost, and it did not come back"})
		}
		return
	}
	switch s.State {
	case Opening:
		s.State = Seeking
	case Choosing, Handshaking:
		s.End(wire.Goodbye{Reason: wire.Idle, Text: fmt.Sprintf("no join came within %.0f s", joinWait.Seconds())})
	case Checking:
		s.giveUpCheck()
	case Refusing, Ranking:
		s.finish()
	}
}

// Enter takes a seat in the room that s asked for. From then on s belongs to l's goroutine.
// The origin is the client's admission.Origin, for which a solo game has no use.
func (s *Session) Enter(l *room.Lobby, origin uint64, now time.Duration) {
	request := s.Request
	s.seat = room.NewSeat(s.ID, request.Live, now)
	var refusal *wire.Goodbye
	visitor := room.Visitor{Identity: s.seriesIdentity(origin), Key: s.Player().Key, Origin: origin, Invited: request.isInvited()}
	if request.Watch {
		refusal = l.Watch(s.seat, request.AsWatch(), visitor, now)
	} else {
		join := request.withMode()
		join.Name = s.Name()
		refusal = l.Join(s.seat, join, visitor, now)
	}
	if refusal != nil {
		s.seat = nil
		s.End(*refusal)
		return
	}

	s.State, s.Pending.Joined = Seated, true
	if who := s.Player(); who.Key != "" && who.Status != wire.NameTaken && s.Rankable {
		s.seat.OfferForRating(store.Player{Name: who.Name, Key: who.Key})
	}
	if request.Live {
		s.Live = &Live{Secret: newSecret(), NeedsSnapshot: true, Deadline: now + live.DeadLink}
	}
	if s.Greeted {
		s.seat.StartCountdown(now)
	}
	for _, d := range request.EarlyTurns {
		s.seat.Turn(d)
	}
	s.trimRequest()
	s.Sync()
}

// trimRequest saves memory in a solo game, whose seat and room have all of it that still matters. It also forgets a password.
func (s *Session) trimRequest() {
	if !s.seat.Room().Mode.Shared() {
		s.Request = s.Request.Listener.classicRequest()
	} else if s.Request.Password != "" {
		request := *s.Request
		request.Password = ""
		s.Request = &request
	}
}

// Sync takes in what has changed in the room. It reports whether a frame, or a tick of a world, that was
// still pending has thereby been skipped.
func (s *Session) Sync() (skipped bool) {
	if s.State != Seated {
		s.Pending.Board = s.Pending.Board && s.seat.HasBoard() // a slow client's room may have moved on
		return false
	}
	changes := s.seat.TakeChanges()
	skipped = changes.Board && s.Pending.Board && (s.Live == nil || s.Live.View != nil && s.Link() == Attached)
	s.Pending.Add(changes)
	if changes.Result {
		s.noteResult()
	}
	switch exit := s.seat.Exit; {
	case exit != nil && exit.Reason != "":
		s.End(*exit)
	case exit != nil:
		s.conclude()
	case !s.seat.Placed && !s.Greeted: // the original client wants a head in every frame
		s.Pending.Board = false
	}
	return skipped
}

// SetOrigin says that the client is now at another address.
func (s *Session) SetOrigin(origin uint64) {
	if s.seat != nil {
		s.seat.SetOrigin(origin)
	}
}

// Seat returns nil unless s has been in a room.
func (s *Session) Seat() *room.Seat { return s.seat }

// Relink gives a session that has been loaded the seat that names it.
func (s *Session) Relink(seat *room.Seat) {
	s.seat = seat
	s.trimRequest()
}

// Snake describes the player's snake, which is Absent while there is none.
func (s *Session) Snake() game.Snake {
	if s.seat == nil {
		return game.Snake{Fate: game.Absent}
	}
	return s.seat.Snake()
}

// Playing reports whether the client has a snake in a game that goes on.
func (s *Session) Playing() bool { return s.State != Ended && s.Snake().Fate == game.Playing }

// Idle reports whether s is only waiting for somebody else to come.
func (s *Session) Idle() bool { return s.State == Seated && s.seat.Idle() }

// BetweenGames reports whether s stays in a room, and has no game there at present.
func (s *Session) BetweenGames() bool {
	return s.State == Seated && s.seat.Stays() && (s.seat.Waiting() || s.seat.Idle())
}

// Paused reports whether the game is stopped.
func (s *Session) Paused() bool { return s.State == Seated && s.seat.Room().Phase == room.Paused }

// PauseState is the answer to a request for a pause.
func (s *Session) PauseState() wire.Pause {
	state := wire.Pause{Paused: s.Paused()}
	if state.Paused && s.competes() && !s.seat.Room().Overpaused() {
		state.Used, state.Allowed = s.seat.Room().PauseAllowance()
	}
	return state
}
