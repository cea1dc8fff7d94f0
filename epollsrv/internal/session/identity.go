package session

import (
	"fmt"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/wire"
)

// checkWait is how long a player waits for its name to be looked up, before it plays as a guest.
const checkWait = time.Second

// An Identity is who a player is.
type Identity struct {
	Name   string // as it was typed, with no mark
	Key    string // empty unless it has been proved
	Status wire.NameStatus
}

// Player returns who the client is, as far as that has been checked.
func (s *Session) Player() Identity {
	if s.identity == nil {
		return Identity{Name: wire.Anonymous}
	}
	return *s.identity
}

// Name returns the one that others see.
func (s *Session) Name() string {
	who := s.Player()
	if who.Status.Guest() {
		return room.WithSuffix(who.Name, wire.GuestMark)
	}
	return who.Name
}

// Prove says that the key of a session that is Checking is its own.
func (s *Session) Prove() {
	if s.State == Checking {
		s.identity.Key = s.Request.Key
	}
}

// Identify says how a session that is Checking stands with its name. It is then Seeking.
func (s *Session) Identify(status wire.NameStatus) {
	if s.State != Checking {
		return
	}
	request := *s.Request
	request.Key, request.Signature, request.Challenge = "", "", ""
	s.State, s.Request, s.identity.Status = Seeking, &request, status
}

// seriesIdentity is what a player is known by, when it comes back to a series for its points. It is empty if there is nothing to go by.
func (s *Session) seriesIdentity(origin uint64) string {
	if s.Request.IsSolo() {
		return ""
	}
	if !s.Greeted { // such a client has one life for each connection
		return fmt.Sprint("origin ", origin)
	}
	who := s.Player()
	name := wire.NameKey(who.Name)
	if name == wire.Anonymous && who.Key == "" {
		return ""
	}
	return fmt.Sprintf("key %q name %s", who.Key, name)
}

// uncheckedStatus makes a guest of a player whose name could be somebody else's.
func uncheckedStatus(name string) wire.NameStatus {
	if name == "" {
		return ""
	}
	return wire.NameUnchecked
}
