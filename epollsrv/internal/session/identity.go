package session

import (
	"cmp"
	"fmt"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/wire"
)

// checkWait is how long a player waits for its name to be looked up, before it plays as a guest.
const checkWait = time.Second

// An Identity is who a player is, once that has been checked.
type Identity struct {
	Name   string // as it was typed, with no mark
	Key    string // empty unless it has been proved
	Status wire.NameStatus
}

// Identify ends the wait of a session that is Checking.
func (s *Session) Identify(provedKey string, status wire.NameStatus) {
	if s.State != Checking {
		return
	}
	request := *s.Request
	if provedKey != "" || status != "" {
		s.Identity = &Identity{Name: cmp.Or(request.Name, wire.Anonymous), Key: provedKey, Status: status}
	}
	if request.Key, request.Signature, request.Challenge = "", "", ""; status.Guest() {
		request.Name = room.WithSuffix(s.Identity.Name, wire.GuestMark)
	}
	s.State, s.Request = Seeking, &request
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

// Player returns the player's Identity, or what stands for one if it has none.
func (s *Session) Player() Identity {
	if s.Identity != nil {
		return *s.Identity
	}
	return Identity{Name: s.Name()}
}

// giveUpCheck makes a guest of a player whose name could be somebody else's.
func (s *Session) giveUpCheck() {
	if s.Request.Name == "" {
		s.Identify("", "")
	} else {
		s.Identify("", wire.NameUnchecked)
	}
}
