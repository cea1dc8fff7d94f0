package shard

import (
	"errors"
	"time"

	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/session"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// Input takes in bytes from a session's client, through its connection's decoder. If
// onKey is not nil, it is called with each key and whether that queued a turn.
//
// It fails for a record that is damaged or forged. The connection must then be dropped, and its client may resume.
func (sh *Shard) Input(s *session.Session, d *codec.Decoder, b []byte, now time.Duration, onKey func(code int32, turned bool)) (err error) {
	if s.Cipher != nil {
		sh.opened, err = s.Cipher.Open(sh.opened[:0], b)
		b = sh.opened
	}
	sh.takePlaintext(s, d, b, now, onKey)
	return err
}

func (sh *Shard) takePlaintext(s *session.Session, d *codec.Decoder, b []byte, now time.Duration, onKey func(code int32, turned bool)) {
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
	in := session.Input{Session: s, Lobby: sh.lobby, Now: now, HasScores: sh.config.Scores != nil, ChecksKeys: sh.config.ChecksKeys}
	err := d.Feed(b, func(item codec.Item) {
		switch {
		case item.Greeted:
			in.Greeting()
		case item.Bot:
			in.BotMark()
		case item.Message != nil:
			in.Message(item.Message)
		case s.Live != nil:
			in.Command(live.ParseCommand(item.Key))
		default:
			direction, known := sh.config.Dialect.Direction(item.Key)
			turned := in.Key(game.Direction(direction), known)
			if !known && item.Key == wire.DashKey {
				in.Dash()
			}
			if onKey != nil && s.Ending == nil {
				onKey(item.Key, turned)
			}
		}
	})
	if err == nil && s.State == session.Handshaking && d.Partial() { // it would join up with what is decrypted
		err = errors.New("bytes have followed a handshake before its answer")
	}
	if err != nil {
		s.End(wire.Goodbye{Reason: wire.Invalid, Text: err.Error()})
	}
}
