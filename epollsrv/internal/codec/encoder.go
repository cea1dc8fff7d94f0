package codec

import (
	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
)

// messagesVersion is what a welcome gives as its version.
const messagesVersion = 1

// An Encoder holds the buffers in which sessions become bytes. A frame is several
// times the size of a game, so all the sessions of a loop share one Encoder.
type Encoder struct {
	Notice string // the operator's latest

	frames      framePainter
	welcome     []byte // as a message
	scores      func() []byte
	rooms       func() wire.Rooms
	windows     windowEncoder
	out, sealed []byte
	replica     []byte // a snapshot, or what a checksum is made from
}

// NewEncoder returns an Encoder for a server that offers what the welcome says.
// scores returns the leaderboard as messages, and rooms the list of rooms.
func NewEncoder(welcome wire.Welcome, scores func() []byte, rooms func() wire.Rooms) *Encoder {
	welcome.Version = messagesVersion
	return &Encoder{frames: newFramePainter(welcome.Dialect), welcome: wire.AppendMessage(nil, welcome), scores: scores, rooms: rooms}
}

// Encode returns what s has pending: at most one frame, an update for each of two games, and a
// few messages or the scores. The bytes are good until the next call.
//
// In a world it must only read the room, since several loops encode from that at once.
func (e *Encoder) Encode(s *session.Session) []byte {
	e.out = e.out[:0]
	if s.Pending.Welcome {
		e.out = append(e.out, e.welcome...)
	}
	if s.Pending.Handshake {
		e.appendMessage(s.Request.Handshake)
	}
	opening := len(e.out) // which is never encrypted
	e.appendRest(s)
	if s.Cipher == nil {
		return e.out
	}
	e.sealed = s.Cipher.Seal(append(e.sealed[:0], e.out[:opening]...), e.out[opening:])
	return e.sealed
}

// Welcome returns the JSON of the welcome, for a handshake. Any goroutine may call it.
func (e *Encoder) Welcome() []byte { return e.welcome[WordSize:] }

func (e *Encoder) appendRest(s *session.Session) {
	if s.Greeted {
		e.appendBeforeFrame(s)
	}
	if s.Pending.Board {
		e.appendBoard(s)
	}
	if s.Greeted {
		e.appendAfterFrame(s)
	}
	if s.Pending.End {
		e.out = wire.AppendWord(e.out, wire.GameOver)
	}
}

func (e *Encoder) appendBeforeFrame(s *session.Session) {
	if s.Pending.Devices {
		e.appendMessage(*s.Request.Devices)
	}
	if s.Pending.Scores {
		e.out = append(e.out, e.scores()...)
	}
	if s.Pending.Rooms {
		e.appendMessage(e.rooms())
	}
	if s.Pending.Joined {
		e.appendJoined(s)
	}
	if s.Pending.Result {
		e.appendResult(s)
	}
	if s.Pending.Reseated && !s.Pending.Joined {
		e.appendJoined(s)
	}
	if s.Pending.Roster {
		e.appendMessage(s.Seat().Roster())
		if standings, ok := s.Seat().Standings(); ok {
			e.appendMessage(standings)
		}
	}
}

func (e *Encoder) appendJoined(s *session.Session) {
	seat := s.Seat()
	r := seat.Room()
	e.appendMessage(wire.Joined{
		Mode: r.Mode, Speed: r.Speed, Room: r.Name(), Snake: int(seat.Number), Level: r.Level, Skill: seat.UnusualSkill(),
		Token: token(s), Stay: seat.Stays(), NameStatus: s.Player().Status,
	})
	if s.Live != nil && s.Live.View == nil { // a window on a world is the same from any seat
		s.Live.NeedsSnapshot = true
	}
}

// appendResult lets the client see the game's last tick first. One that stays sees it from its old seat.
func (e *Encoder) appendResult(s *session.Session) {
	isStale := s.Seat().Stays() && (s.Pending.NewGame || s.Live.NeedsSnapshot)
	if s.Pending.Board && !isStale {
		e.appendBoard(s)
		s.Pending.Board = s.Pending.Reseated
	}
	e.appendMessage(s.Result())
}

func (e *Encoder) appendBoard(s *session.Session) {
	if s.Live != nil {
		e.appendUpdate(s)
	} else {
		e.out = e.frames.appendFrame(e.out, s)
	}
}

func (e *Encoder) appendAfterFrame(s *session.Session) {
	if s.Pending.Notice && e.Notice != "" { // an upgrade forgets it
		e.appendMessage(wire.Notice{Text: e.Notice})
	}
	if l := s.Live; l != nil && l.Refusal != "" && !s.Pending.End {
		e.appendMessage(wire.Notice{Text: l.Refusal, Refusal: true})
		l.Refusal = ""
	}
	if s.Pending.Pause {
		e.appendMessage(s.PauseState())
	}
	if s.Pending.Countdown && s.Seat().Countdown > 0 && (s.Live == nil || s.Seat().ClientPaced()) { // otherwise the events show it
		e.appendMessage(wire.Countdown{Count: int(s.Seat().Countdown)})
	}
	if s.Pending.End && s.Ending.Goodbye.Reason != "" {
		e.appendMessage(s.Ending.Goodbye)
	}
}

func (e *Encoder) appendMessage(m wire.Message) { e.out = wire.AppendMessage(e.out, m) }
