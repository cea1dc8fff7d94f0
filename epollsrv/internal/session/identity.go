package session

import (
	"cmp"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/wire"
)

const (
	// checkWait is how long a player waits for its name to be looked up, before it plays as a guest.
	checkWait = time.Second

	// GuestMark ends a guest's name.
	GuestMark = " (guest)"
)

// An Identity is who a player is, on a server where names can be owned.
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
		request.Name = GuestName(s.Identity.Name)
	}
	s.State, s.Request = Seeking, &request
}

// GuestName returns the name that others see for a guest, shortened to have room for the mark.
func GuestName(name string) string { return room.WithSuffix(name, GuestMark) }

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
