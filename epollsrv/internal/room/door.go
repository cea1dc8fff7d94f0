package room

import (
	"crypto/sha256"
	"crypto/subtle"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"netsnake/wire"
)

const (
	// Within guessMemory, an address may give so many wrong passwords, and all addresses together so many.
	guessesPerOrigin, guessesInAll = 10, 100
	guessMemory                    = time.Minute

	// maxRemoved is how many a door keeps out. Beyond that it forgets the earliest.
	maxRemoved = 256
)

// A Visitor is what is known of whoever asks for a seat.
type Visitor struct {
	Identity string // see record
	Key      string // empty unless it has been proved
	Origin   uint64 // its admission.Origin
	Invited  bool   // it has come by a port that the operator has given to the room, and needs no password
}

// A door decides who may enter a named room.
type door struct {
	password []byte // its digest; empty for none
	guesses  []guess
	removed  []Visitor // each has only what tells it from the others in the room
}

// A guess is a wrong password.
type guess struct {
	origin uint64
	at     time.Duration
}

// digestOf gives the same for a password however it was typed. It is nil for none.
func digestOf(password string) []byte {
	folded := strings.ToLower(norm.NFC.String(strings.TrimSpace(password)))
	if folded == "" {
		return nil
	}
	sum := sha256.Sum256([]byte(folded))
	return sum[:]
}

func (d *door) locked() bool { return len(d.password) > 0 }

// refusal returns nil if the visitor may enter.
func (d *door) refusal(v Visitor, password string, now time.Duration) *wire.Goodbye {
	if slices.ContainsFunc(d.removed, v.is) {
		return &removedByHost
	}
	if !d.locked() || v.Invited {
		return nil
	}
	switch given := digestOf(password); {
	case given == nil:
		return &wire.Goodbye{Reason: wire.Locked, Text: "that room has a password"}
	case !d.allowsGuess(v.Origin, now):
		return &wire.Goodbye{Reason: wire.Locked, Text: "there have been too many wrong passwords, so wait a minute"}
	case subtle.ConstantTimeCompare(given, d.password) != 1:
		d.guesses = append(d.guesses, guess{v.Origin, now})
		return &wire.Goodbye{Reason: wire.Locked, Text: "that is not the room's password"}
	}
	return nil
}

func (d *door) allowsGuess(origin uint64, now time.Duration) bool {
	d.guesses = slices.DeleteFunc(d.guesses, func(g guess) bool { return now-g.at >= guessMemory })
	own := 0
	for _, g := range d.guesses {
		if g.origin == origin {
			own++
		}
	}
	return own < guessesPerOrigin && len(d.guesses) < guessesInAll
}

var removedByHost = wire.Goodbye{Reason: wire.Removed, Text: "the host has removed you from that room"}

func (d *door) keepOut(v Visitor) {
	d.removed = append(d.removed[max(len(d.removed)-maxRemoved+1, 0):], v)
}

// is reports whether v has any of what is known of another.
func (v Visitor) is(other Visitor) bool {
	return other.Key != "" && other.Key == v.Key || other.Identity != "" && other.Identity == v.Identity || other.Origin != 0 && other.Origin == v.Origin
}

// refusal is that of the room's door, which is always open to its host.
func (r *shared) refusal(v Visitor, password string, now time.Duration) *wire.Goodbye {
	if r.series != nil && r.series.isHostKey(v.Key) {
		return nil
	}
	return r.door.refusal(v, password, now)
}
