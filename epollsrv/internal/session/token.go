package session

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
)

// A Token names a live session, and proves that the client is the one that had it.
type Token struct {
	Node, Shard, Session int32
	Secret               string
}

// A Secret is the unguessable part of a token. The zero Secret matches none.
type Secret [16]byte

func newSecret() (s Secret) {
	_, _ = rand.Read(s[:]) // it never fails
	return s
}

// Text returns s as it stands in a token.
func (s Secret) Text() string { return fmt.Sprintf("%X", s[:]) }

// Matches reports whether text is the Text of s.
func (s Secret) Matches(text string) bool {
	return s != Secret{} && subtle.ConstantTimeCompare([]byte(text), []byte(s.Text())) == 1
}
