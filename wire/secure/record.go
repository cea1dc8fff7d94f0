package secure

import (
	"crypto/cipher"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/flynn/noise"
	"golang.org/x/crypto/chacha20poly1305"
)

const (
	// MaxPlaintext is the most that one record carries. It bounds what a peer can make the other keep.
	MaxPlaintext = 4096

	// Overhead is what a record adds: its length in two bytes, and a tag.
	Overhead = lengthSize + chacha20poly1305.Overhead

	// maxRecords is how many a link carries each way: years of play. It then falls silent, and its client resumes on a new one.
	maxRecords = math.MaxUint32

	lengthSize = 2
)

// ErrRecord is wrapped by the errors of Cipher.Open. The link is of no use after one.
var ErrRecord = errors.New("a record was damaged or forged")

// A Cipher is both directions of a link, in 80 bytes. Seal and Open share nothing, so each may have a goroutine of its own.
// Never use a copy of one beside the original: that would use a nonce twice.
type Cipher struct {
	send, receive cipherState
	partial       *[]byte // nil, or the start of a record that has been received
}

func newCipher(send, receive *noise.CipherState) Cipher {
	return Cipher{send: cipherState{key: send.UnsafeKey()}, receive: cipherState{key: receive.UnsafeKey()}}
}

// A cipherState is a noise.CipherState in less memory, since a server has two for each player.
type cipherState struct {
	key   [chacha20poly1305.KeySize]byte
	count uint32 // of the records so far
}

// aeadType is what chacha20poly1305.New allocates: a copy of the key, and nothing else.
var aeadType = sync.OnceValue(func() reflect.Type {
	aead, _ := chacha20poly1305.New(make([]byte, chacha20poly1305.KeySize)) // the key has the right size
	return reflect.TypeOf(aead).Elem()
})

// aead is chacha20poly1305.New without that copy, which would be a server's only garbage while
// people play. TestTheLibrarysCipherIsOnlyItsKey fails for a version of the library in which that is wrong.
func (s *cipherState) aead() cipher.AEAD {
	return reflect.NewAt(aeadType(), unsafe.Pointer(&s.key)).Interface().(cipher.AEAD)
}

// nextNonce makes room in out for so many more bytes, and puts the nonce behind that. On the stack it would escape, and be garbage.
func (s *cipherState) nextNonce(out []byte, size int) (grown, nonce []byte) {
	const zeros = 0
	out = slices.Grow(out, size+chacha20poly1305.NonceSize)
	nonce = binary.LittleEndian.AppendUint32(out[len(out)+size:len(out)+size], zeros)
	nonce = binary.LittleEndian.AppendUint64(nonce, uint64(s.count))
	s.count++
	return out, nonce
}

// Seal appends to out the records that carry some bytes. They must be sent whole, and in order.
func (c *Cipher) Seal(out, plaintext []byte) []byte {
	for part := range slices.Chunk(plaintext, MaxPlaintext) {
		if c.send.count == maxRecords {
			break
		}
		length := len(part) + chacha20poly1305.Overhead
		grown, nonce := c.send.nextNonce(binary.BigEndian.AppendUint16(out, uint16(length)), length)
		out = c.send.aead().Seal(grown, nonce, part, nil)
	}
	return out
}

// Open appends to out what the records that some more bytes complete have carried, however the network has split them.
func (c *Cipher) Open(out, in []byte) ([]byte, error) {
	if c.partial != nil {
		in, c.partial = append(*c.partial, in...), nil
	}
	for len(in) >= lengthSize {
		length := int(binary.BigEndian.Uint16(in))
		if length <= chacha20poly1305.Overhead || length > MaxPlaintext+chacha20poly1305.Overhead {
			return out, fmt.Errorf("%w: its length is %d", ErrRecord, length)
		}
		if len(in) < lengthSize+length {
			break
		}
		if c.receive.count == maxRecords {
			return out, fmt.Errorf("%w: it is beyond the last", ErrRecord)
		}
		grown, nonce := c.receive.nextNonce(out, length)
		opened, err := c.receive.aead().Open(grown, nonce, in[lengthSize:][:length], nil)
		if err != nil {
			return out, ErrRecord
		}
		out, in = opened, in[lengthSize+length:]
	}
	if len(in) > 0 {
		c.partial = new(slices.Clone(in))
	}
	return out, nil
}

// MarshalBinary returns c's keys and counts, for a process that takes the connection over. c must not be used if that does.
func (c *Cipher) MarshalBinary() ([]byte, error) {
	var b []byte
	for _, s := range []*cipherState{&c.send, &c.receive} {
		b = binary.LittleEndian.AppendUint64(append(b, s.key[:]...), uint64(s.count))
	}
	if c.partial != nil {
		b = append(b, *c.partial...)
	}
	return b, nil
}

// UnmarshalBinary reads what MarshalBinary has returned.
func (c *Cipher) UnmarshalBinary(b []byte) error {
	const stateSize = chacha20poly1305.KeySize + 8
	for _, s := range []*cipherState{&c.send, &c.receive} {
		if len(b) < stateSize {
			return errors.New("a cipher is cut short")
		}
		count := binary.LittleEndian.Uint64(b[copy(s.key[:], b):])
		s.count, b = uint32(min(count, maxRecords)), b[stateSize:]
	}
	c.partial = nil
	if len(b) > 0 {
		c.partial = new(slices.Clone(b))
	}
	return nil
}
