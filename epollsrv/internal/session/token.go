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

// tokenFormat has the node, the shard and the session, so that finding one takes no table of tokens.
const tokenFormat = "%d.%d.%d.%s"

// Text returns t as a client has it.
func (t Token) Text() string { return fmt.Sprintf(tokenFormat, t.Node, t.Shard, t.Session, t.Secret) }

// parseToken returns a Token that names no session, if text is not one that a server has made.
func parseToken(text string) (t Token) {
	if _, err := fmt.Sscanf(text, tokenFormat, &t.Node, &t.Shard, &t.Session, &t.Secret); err != nil {
		return Token{}
	}
	return t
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
