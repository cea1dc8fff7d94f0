// Package wire owns the bytes of the Snake protocol: frames, key words and the
// dialects in which builds of the original C programs differ.
//
// It knows nothing of the rules or of sockets. Every word is a little-endian
// int32. A client sends one word per key press. A server sends frames, and
// then the word 6 for game over. docs/protocol.md has the whole story.
package wire

import "encoding/binary"

// DefaultPort is the TCP port that is used when none is given.
const DefaultPort = 7625

// GameOver is the word that a server sends in place of a frame's length when
// the game has ended, or when it refuses a client.
const GameOver = 6

// The cell values that every dialect shares. Any other value is solid.
const (
	Empty = 0
	Food  = 2
)

const wordSize = 4

// AppendWord appends a key code, or GameOver, to b.
func AppendWord(b []byte, word int32) []byte {
	return binary.LittleEndian.AppendUint32(b, uint32(word))
}

func wordAt(b []byte) int32 { return int32(binary.LittleEndian.Uint32(b)) }

// A KeyDecoder joins a client's bytes into key words, however the network has
// split them. The zero value is ready for the start of a stream.
type KeyDecoder struct {
	partial [wordSize]byte
	n       uint8
}

// Next takes bytes from the front of b until it has a word, and returns it
// with the rest of b. If b runs out first, ok is false, and the bytes are kept
// for the next call.
func (d *KeyDecoder) Next(b []byte) (word int32, rest []byte, ok bool) {
	n := copy(d.partial[d.n:], b)
	d.n += uint8(n)
	if d.n < wordSize {
		return 0, nil, false
	}
	d.n = 0
	return wordAt(d.partial[:]), b[n:], true
}
