package shard

import (
	"slices"
	"time"

	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
)

// maxFarewells is how many goodbyes a shard remembers.
const maxFarewells = 256

// A farewell is why a live session was sent away. Its client may not have heard, and asks to resume.
type farewell struct {
	secrets [2]session.Secret
	goodbye wire.Goodbye
}

func (sh *Shard) noteFarewell(s *session.Session, why wire.Goodbye) {
	if s.Live == nil || s.State == session.Ended || why.Reason == wire.Left || why.Reason == wire.Stopping {
		return
	}
	if len(sh.farewells) == maxFarewells {
		sh.farewells = slices.Delete(sh.farewells, 0, 1)
	}
	sh.farewells = append(sh.farewells, farewell{[2]session.Secret{s.Live.Secret, s.Live.OldSecret}, why})
}

// Detach says that a session's connection has gone, and reports whether the session waits
// for another. Its Link says when it has stopped waiting, and can be closed.
func (sh *Shard) Detach(s *session.Session, now time.Duration) (waits bool) {
	defer sh.recoverAndReschedule(s)
	return s.Detach(now)
}

// FindResumable returns the session that s has asked to resume. If there is none, it ends s, and returns nil.
func (sh *Shard) FindResumable(s *session.Session) *session.Session {
	token := s.Request.Resume
	found := sh.sessions.Find(token.Session)
	if found != nil && token.Shard == sh.lobby.Number && found.ResumableBy(s) {
		return found
	}
	why := wire.Goodbye{Reason: wire.Expired, Text: "the game is no longer there"}
	for _, f := range sh.farewells {
		if f.secrets[0].Matches(token.Secret) || f.secrets[1].Matches(token.Secret) {
			why = f.goodbye
		}
	}
	sh.End(s, why)
	return nil
}

// Resume gives the session that FindResumable returned for s the connection of s, and closes s.
func (sh *Shard) Resume(resumed, s *session.Session, now time.Duration) {
	resumed.Resume(s, now)
	sh.setTimer(resumed)
	sh.Close(s)
}
