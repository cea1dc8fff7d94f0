package session

import (
	"cmp"
	"strings"
	"time"

	"netsnake/wire"
)

const (
	// checkWait is how long a player waits for its name to be looked up, before it plays as a guest.
	checkWait = time.Second

	guestMark = " (guest)"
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
	s.Identity = &Identity{Name: cmp.Or(request.Name, wire.Anonymous), Key: provedKey, Status: status}
	if request.Key, request.Signature, request.Challenge = "", "", ""; status.Guest() {
		letters := []rune(s.Identity.Name)
		request.Name = strings.TrimRight(string(letters[:min(len(letters), wire.MaxName-len(guestMark))]), " ") + guestMark
	}
	s.State, s.Request = Seeking, &request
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
