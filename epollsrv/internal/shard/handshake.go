package shard

import (
	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
	"netsnake/wire/secure"
)

// A Handshake is the work that a session which is Handshaking waits for. It is too slow for a loop.
type Handshake struct {
	welcome []byte
	message wire.Handshake // the client's, and then the server's
	link    *secure.Link
	err     error
}

// StartHandshake returns that of a session.
func (sh *Shard) StartHandshake(s *session.Session) *Handshake {
	return &Handshake{welcome: sh.encoder.Welcome(), message: s.Request.Handshake}
}

// Answer does the work, on any goroutine.
func (h *Handshake) Answer(key *secure.ServerKey) {
	h.message, h.link, h.err = key.Answer(h.welcome, h.message)
}

// FinishHandshake gives a session its answer.
func (sh *Shard) FinishHandshake(s *session.Session, h *Handshake) {
	defer sh.recoverAndReschedule(s)
	if h.err != nil {
		s.End(wire.Goodbye{Reason: wire.Invalid, Text: h.err.Error()})
	} else {
		s.Encrypt(h.message, h.link)
	}
}
