// Package shard owns all the sessions and rooms of one loop, and joins them to the
// codec: bytes and time go in, and bytes and the next deadline come out.
//
// It makes no syscall and reads no clock, so all of the server's logic can be tested
// with neither. A time is how long the server has been up. A panic ends only the
// session, and the room, that it happened in.
package shard

import (
	"fmt"
	"iter"
	"runtime/debug"
	"time"

	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/slab"
	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/timers"
	"netsnake/game"
	"netsnake/wire"
)

// A Shard belongs to one goroutine, which changes sessions only through it. After each
// call on a session, that session may have Output.
type Shard struct {
	// Offer shows a Job to other shards, which may then Help. It does nothing until it is replaced.
	Offer func(*Job)

	config    *Config
	lobby     *room.Lobby
	sessions  slab.Slab[session.Session]
	timers    timers.Heap // by session; the lobby has those of the rooms
	encoder   *codec.Encoder
	farewells []farewell         // the oldest first
	upcoming  []*session.Session // the buffer that Upcoming returns
	opened    []byte             // a buffer for Input
	events    []game.Event       // a buffer for queueEvents
	sender    sender

	// These are buffers for syncWorld.
	viewers []viewer
	bands   [bands][]*session.Session
}

// New returns a Shard with no sessions, under a valid Config. Its tokens carry its number.
func New(c *Config, number int) *Shard {
	sh := &Shard{Offer: func(*Job) {}, config: c, lobby: room.NewLobby(&c.Config, int32(number))}
	sh.lobby.ForEach = sh.forEach
	sh.encoder = codec.NewEncoder(c.welcome(), c.Scores, sh.rooms)
	sh.sender.encoder = sh.encoder
	return sh
}

// Lobby is for asking about rooms. Only its Counts and its Directory are safe from other goroutines.
func (sh *Shard) Lobby() *room.Lobby { return sh.lobby }

// Sessions yields every session.
func (sh *Shard) Sessions() iter.Seq[*session.Session] { return sh.sessions.All() }

// Open starts the session of a new connection.
func (sh *Shard) Open(listener session.Listener, now time.Duration) (s *session.Session) {
	s = sh.add(session.Session{Rankable: sh.config.Ranked})
	defer sh.recoverAndReschedule(s)
	s.Open(sh.lobby, listener, now)
	return s
}

// Refuse starts the session of a connection that gets no game. It waits until the
// deadline for a greeting.
func (sh *Shard) Refuse(why wire.Goodbye, deadline time.Duration) *session.Session {
	s := sh.add(session.Session{})
	s.Refuse(why, deadline)
	sh.setTimer(s)
	return s
}

// Enter finds a seat for a session that is Seeking one, and whose client has this admission.Origin.
func (sh *Shard) Enter(s *session.Session, origin uint64, now time.Duration) {
	defer sh.recoverAndReschedule(s)
	s.Enter(sh.lobby, origin, now)
}

// Export removes a session that is Seeking, and returns it for another shard's Import.
func (sh *Shard) Export(s *session.Session) session.Session {
	value := *s
	sh.remove(s)
	return value
}

// Import adds a session that a shard has exported, or that has since ended. Neither has a timer.
func (sh *Shard) Import(value session.Session) *session.Session { return sh.add(value) }

// End stops a session where it stands, unless it has ended.
func (sh *Shard) End(s *session.Session, why wire.Goodbye) {
	defer sh.recoverAndReschedule(s)
	sh.noteFarewell(s, why)
	s.End(why)
}

// Rank says what a session's game has earned: see session.Session.Rank.
func (sh *Shard) Rank(s *session.Session, number int, outcome store.Outcome) {
	defer sh.recoverAndReschedule(s)
	s.Rank(number, outcome)
}

// Identify says how a session that is Checking stands with its name. It is then Seeking.
func (sh *Shard) Identify(s *session.Session, status wire.NameStatus) {
	defer sh.recoverAndReschedule(s)
	s.Identify(status)
}

// AnswerDevices ends a session that is Checking a request about devices.
func (sh *Shard) AnswerDevices(s *session.Session, answer wire.Devices) {
	defer sh.recoverAndReschedule(s)
	s.AnswerDevices(answer)
}

// Notify gives a notice to every session that is in a room and takes messages, and returns them.
func (sh *Shard) Notify(text string) (told []*session.Session) {
	sh.encoder.Notice = text
	for s := range sh.Sessions() {
		if s.Greeted && s.State == session.Seated {
			s.Pending.Notice, told = true, append(told, s)
		}
	}
	return told
}

// Close frees a session, and its seat. It must not be used again.
func (sh *Shard) Close(s *session.Session) {
	s.Close()
	sh.remove(s)
}

// Output returns what a session has pending, which may be nothing, and takes it as sent.
// The bytes are good until the next call.
func (sh *Shard) Output(s *session.Session) (out []byte, hasFrame bool) {
	for s.Pending != (session.Pending{}) { // after a panic, the goodbye for that is pending
		out, hasFrame = sh.encode(s)
	}
	return out, hasFrame
}

func (sh *Shard) encode(s *session.Session) (out []byte, hasFrame bool) {
	defer sh.recoverAndReschedule(s)
	if s.Pending.Board {
		s.Sync() // a frame shows the room as it is now, so the roster before it must too
	}
	if s.Pending.Board && s.Live != nil {
		sh.queueEvents(s.Seat().Room())
	}
	out, hasFrame = sh.encoder.Encode(s), s.Pending.Board
	s.Pending = session.Pending{}
	return out, hasFrame
}

// rooms is the answer to a client that asks for the list.
func (sh *Shard) rooms() wire.Rooms {
	list, clients := sh.lobby.Directory(), sh.sessions.Len()
	if sh.config.Players != nil {
		clients = sh.config.Players()
	}
	list.Players = max(clients-1, 0)
	if sh.config.OtherRooms != nil {
		list = room.Merge(list, sh.config.OtherRooms())
	}
	return list
}

func (sh *Shard) add(value session.Session) *session.Session {
	id, s := sh.sessions.Add()
	*s = value
	s.ID = id
	return s
}

func (sh *Shard) remove(s *session.Session) {
	sh.timers.Cancel(s.ID)
	sh.sessions.Remove(s.ID)
}

// recoverAndReschedule must be deferred by whatever changes s. It turns a panic into
// the end of s, and keeps the timer of s in step with its state.
func (sh *Shard) recoverAndReschedule(s *session.Session) {
	if value := recover(); value != nil {
		s.Fail(fmt.Sprintf("%v\n%s", value, debug.Stack()))
	}
	sh.setTimer(s)
}

func (sh *Shard) setTimer(s *session.Session) {
	if when, ok := s.NextDeadline(); ok {
		sh.timers.Set(s.ID, when)
	} else {
		sh.timers.Cancel(s.ID)
	}
}
