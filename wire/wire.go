// Package wire owns the bytes of the Snake protocol: frames, key words, the
// dialects in which builds of the original C programs differ, and the messages
// that a client may ask for with [Greeting].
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

// AppendWord appends a key code, Greeting or GameOver to b.
func AppendWord(b []byte, word int32) []byte {
	return binary.LittleEndian.AppendUint32(b, uint32(word))
}

func wordAt(b []byte) int32 { return int32(binary.LittleEndian.Uint32(b)) }
