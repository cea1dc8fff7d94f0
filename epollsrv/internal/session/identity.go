package session

import (
	"fmt"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/wire"
	"netsnake/wire/secure"
)

const (
	// checkWait is how long a player waits for its name to be looked up, before it plays as a guest.
	checkWait = time.Second

	// DevicesWait is how long a request about devices waits for the store. A client waits for 5 s in all.
	DevicesWait = 3 * time.Second
)

// StoreAway is the goodbye when that has run out.
var StoreAway = wire.Goodbye{Reason: wire.Failed, Text: "the server cannot reach its store just now"}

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
	request.Proof, request.Binding = wire.Proof{}, nil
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
	if who.Status == wire.NameYours { // on any of its devices
		return "owner of " + name
	}
	if name == wire.Anonymous && who.Key == "" {
		return ""
	}
	return identityOf(who.Key, who.Name)
}

func identityOf(key, name string) string {
	return fmt.Sprintf("key %q name %s", key, wire.NameKey(name))
}

// giveUpCheck makes a guest of a player whose name could be somebody else's.
func (s *Session) giveUpCheck() {
	switch {
	case s.Request.Devices != nil:
		s.End(StoreAway)
	case s.Request.Name == "":
		s.Identify("")
	default:
		s.Identify(wire.NameUnchecked)
	}
}

// AnswerDevices ends a session that is Checking a request about devices.
func (s *Session) AnswerDevices(answer wire.Devices) {
	if s.State == Checking {
		s.Request, s.Pending.Devices = &Request{Devices: &answer}, true
		s.End(wire.Goodbye{Reason: wire.Answered, Text: "it asked about its devices"})
	}
}

// Encrypt ends the wait of a session that is Handshaking.
func (s *Session) Encrypt(reply wire.Handshake, link *secure.Link) {
	if s.State == Handshaking {
		s.Request = &Request{Listener: s.Request.Listener, Handshake: reply, Binding: link.Binding}
		s.State, s.Cipher, s.Pending.Handshake = Choosing, new(link.Cipher), true
	}
}
