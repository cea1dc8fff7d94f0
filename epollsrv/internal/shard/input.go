package shard

import (
	"time"

	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/session"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// Input takes in bytes from a session's client, through its connection's decoder. If
// onKey is not nil, it is called with each key and whether that queued a turn.
func (sh *Shard) Input(s *session.Session, d *codec.Decoder, b []byte, now time.Duration, onKey func(code int32, turned bool)) {
	if len(b) == 0 || s.State == session.Ended && s.Live == nil {
		return
	}
	defer sh.recoverAndReschedule(s)
	if s.Live != nil {
		s.Heard(now)
		if sh.config.Local {
			s.Live.Deadline += wire.MaxPause // so the room's own limit comes first
		}
	}
	err := d.Feed(b, func(item codec.Item) {
		switch {
		case item.Greeted:
			s.Greet(sh.config.newChallenge(), now)
		case item.Bot:
			s.MarkBot()
		case item.Message != nil:
			sh.handleMessage(s, item.Message, now)
		case s.Live != nil:
			s.Command(live.ParseCommand(item.Key), now)
		default:
			direction, known := sh.config.Dialect.Direction(item.Key)
			turned := s.Key(game.Direction(direction), known)
			if onKey != nil && s.Ending == nil {
				onKey(item.Key, turned)
			}
		}
	})
	if err != nil {
		s.End(wire.Goodbye{Reason: wire.Invalid, Text: err.Error()})
	}
}

// handleMessage ignores the messages that only a server sends.
func (sh *Shard) handleMessage(s *session.Session, message wire.Message, now time.Duration) {
	switch m := message.(type) {
	case wire.Join:
		s.Join(sh.lobby, m, now)
	case wire.Watch:
		s.Watch(m)
	case wire.Resume:
		s.AskToResume(codec.ParseToken(m.Token))
	case wire.Leave:
		s.Leave(now)
	case wire.Scores:
		s.AskForScores(sh.config.Scores != nil)
	case wire.Rooms:
		s.AskForRooms()
	case wire.Ready:
		s.Ready(m.Start)
	case wire.Pause:
		s.Pause(m.Paused, now)
	}
}
