// Package secure owns the encrypted link: a Noise handshake, and the records that follow it.
// docs/protocol.md has the bytes.
//
// It does no I/O, and knows nothing of what the records carry. A client need not use it
// directly, since live.Client does.
package secure

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/flynn/noise"

	"netsnake/wire"
)

// KeySize is that of a private key, and of a public one.
const KeySize = 32

var suite = noise.NewCipherSuite(noise.DH25519, noise.CipherChaChaPoly, noise.HashSHA256)

// The payload of the server's reply is one of these.
const (
	temporaryKey = iota
	lastingKey
)

// A Server is what a handshake proves about one.
type Server struct {
	// Fingerprint stands for its public key, in six groups of four letters and digits.
	Fingerprint string

	// Lasting says that it will have the same key after a restart. Otherwise there is no point in remembering that.
	Lasting bool
}

// A Link is the outcome of a handshake, for either end.
type Link struct {
	Cipher
	Server Server

	// Binding is the handshake's hash, which no other connection has: see wire.Proof.
	Binding []byte
}

// A ServerKey is a server's key pair.
type ServerKey struct {
	Server
	pair noise.DHKey
}

// NewServerKey returns the pair that has a private key. That may be any bytes from crypto/rand.
func NewServerKey(private [KeySize]byte, lasting bool) *ServerKey {
	pair := keyPair(private)
	return &ServerKey{Server{Fingerprint(pair.Public), lasting}, pair}
}

// Private returns what k was made from.
func (k *ServerKey) Private() [KeySize]byte { return [KeySize]byte(k.pair.Private) }

// RandomKey returns a new private key.
func RandomKey() (private [KeySize]byte) {
	_, _ = rand.Read(private[:]) // it never fails
	return private
}

func keyPair(private [KeySize]byte) noise.DHKey {
	pair, _ := suite.GenerateKeypair(bytes.NewReader(private[:])) // any bytes will do
	return pair
}

// Fingerprint returns a public key's, for people to compare: the first 15 bytes of its SHA-256, in base32.
func Fingerprint(public []byte) string {
	sum := sha256.Sum256(public)
	var groups []string
	for group := range slices.Chunk([]byte(base32.StdEncoding.EncodeToString(sum[:15])), 4) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, "-")
}

// newHandshake binds the greeting and the welcome's JSON, so that nobody on the way can change either unnoticed.
func newHandshake(c noise.Config, welcome []byte) *noise.HandshakeState {
	c.CipherSuite, c.Pattern = suite, noise.HandshakeNX
	c.Prologue = append(wire.AppendWord(nil, wire.Greeting), welcome...)
	state, _ := noise.NewHandshakeState(c) // it fails only for a pre-shared key
	return state
}

// Answer is the server's side of a handshake. It takes some hundreds of microseconds.
func (k *ServerKey) Answer(welcome []byte, offer wire.Handshake) (wire.Handshake, *Link, error) {
	return k.answer(welcome, offer, rand.Reader)
}

func (k *ServerKey) answer(welcome []byte, offer wire.Handshake, random io.Reader) (reply wire.Handshake, _ *Link, err error) {
	if len(offer.Data) != KeySize {
		return reply, nil, fmt.Errorf("a handshake has %d bytes, and must have %d", len(offer.Data), KeySize)
	}
	state := newHandshake(noise.Config{StaticKeypair: k.pair, Random: random}, welcome)
	if _, _, _, err := state.ReadMessage(nil, offer.Data); err != nil {
		return reply, nil, err
	}
	payload := []byte{temporaryKey}
	if k.Lasting {
		payload[0] = lastingKey
	}
	data, fromClient, toClient, err := state.WriteMessage(nil, payload)
	if err != nil {
		return reply, nil, fmt.Errorf("a handshake's key is unusable: %w", err)
	}
	return wire.Handshake{Data: data}, &Link{newCipher(toClient, fromClient), k.Server, state.ChannelBinding()}, nil
}

// An Offer is the client's side of one handshake.
type Offer struct{ ephemeral [KeySize]byte }

// NewOffer returns one with a new key.
func NewOffer() *Offer { return &Offer{RandomKey()} }

// Message returns what to send. It does not depend on the welcome, so a client that knows its server need not wait for that.
func (o *Offer) Message() wire.Handshake { return wire.Handshake{Data: keyPair(o.ephemeral).Public} }

// ErrHandshake is for a reply that is not from the server that sent the welcome, or that somebody has changed.
var ErrHandshake = errors.New("the link could not be encrypted, since the server's answer was damaged or forged")

// Finish takes the JSON of the server's welcome, and its reply. The Offer must not be used again.
func (o *Offer) Finish(welcome []byte, reply wire.Handshake) (*Link, error) {
	state := newHandshake(noise.Config{Initiator: true, Random: bytes.NewReader(o.ephemeral[:])}, welcome)
	if _, _, _, err := state.WriteMessage(nil, nil); err != nil {
		return nil, err
	}
	payload, toServer, fromServer, err := state.ReadMessage(nil, reply.Data)
	if err != nil || len(payload) == 0 {
		return nil, ErrHandshake
	}
	server := Server{Fingerprint(state.PeerStatic()), payload[0] == lastingKey}
	return &Link{newCipher(toServer, fromServer), server, state.ChannelBinding()}, nil
}
