package wire

import (
	"crypto/ed25519"
	"encoding/base64"
	"slices"
	"strconv"
)

// MaxOwnedNames is how many names one key can own on a server.
const MaxOwnedNames = 3

// A Proof shows that a client has a key. It is of use only on the encrypted link for which it was made.
type Proof struct {
	Key       string `json:"key,omitempty"` // a public key of Ed25519, in base64
	Signature string `json:"signature,omitempty"`
}

// Prove signs a name, which may be empty, and the binding of a link: see package secure. A key must sign nothing else.
func Prove(key ed25519.PrivateKey, binding []byte, name string) Proof {
	return Proof{
		Key:       base64.StdEncoding.EncodeToString(key[ed25519.SeedSize:]),
		Signature: base64.StdEncoding.EncodeToString(ed25519.Sign(key, signedText(binding, name))),
	}
}

// Holds reports whether p is a signature by its Key of a binding and a name.
func (p Proof) Holds(binding []byte, name string) bool {
	key, ok := ParseKey(p.Key)
	signature, err := base64.StdEncoding.DecodeString(p.Signature)
	return ok && err == nil && len(binding) > 0 && ed25519.Verify(key, signedText(binding, name), signature)
}

func signedText(binding []byte, name string) []byte {
	return slices.Concat([]byte("netsnake proof\n"), binding, []byte(name))
}

// ParseKey reads the Key of a [Proof]. Each key has only one spelling.
func ParseKey(text string) (key ed25519.PublicKey, ok bool) {
	key, _ = base64.StdEncoding.DecodeString(text)
	return key, len(key) == ed25519.PublicKeySize && base64.StdEncoding.EncodeToString(key) == text
}

// A NameStatus is how a player stands with its name. It is empty if nobody owns the name and
// the player has no key, or if the server keeps no names.
type NameStatus string

// The statuses. Later versions may add others.
const (
	NameYours   NameStatus = "yours"    // the player's key owns it
	NameFree    NameStatus = "free"     // the first ranked score will make it so
	NameMixed   NameStatus = "mixed"    // it mixes scripts, so nobody can own it
	NameTooMany NameStatus = "too-many" // the key owns MaxOwnedNames already, so this one stays unowned

	// With these the player is a guest.
	NameTaken     NameStatus = "taken"     // another key owns it, so the player is not ranked
	NameUnchecked NameStatus = "unchecked" // the server could not look it up in time
)

// Guest reports whether the others see the player's name with " (guest)" after it.
func (s NameStatus) Guest() bool { return s == NameTaken || s == NameUnchecked }

// Ratings is the table of duel ratings. If it has entries, it follows the tables of [Scores].
type Ratings struct {
	Entries []Rating `json:"entries"` // the best first
}

// A Rating is an owned name's strength in public duels, by Glicko-2. It starts at 1500.
type Rating struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
	Duels  int    `json:"duels"`

	// Provisional says that too little is known of the player for the Points to be trusted.
	Provisional bool `json:"provisional,omitempty"`
}

// Text returns the Points, with a question mark if they are Provisional.
func (r Rating) Text() string {
	if r.Provisional {
		return strconv.Itoa(r.Points) + "?"
	}
	return strconv.Itoa(r.Points)
}

// A RatingChange is a player's rating after a duel, and how far the duel has moved it.
type RatingChange struct {
	Points int `json:"points"`
	Change int `json:"change"`
}

func (Ratings) kind() string { return "ratings" }
