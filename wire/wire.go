// Package wire owns the bytes of the Snake protocol: frames, key words, the
// dialects in which builds of the original C programs differ, and the messages
// that a client may ask for with [Greeting].
//
// It knows nothing of the rules or of sockets. Every word is a little-endian
// int32. A client sends one word per key press. A server sends frames, and
// then the word 6 for game over. docs/protocol.md has the whole story.
//
// Later versions may add messages, modes, speeds, causes and reasons, and fields
// to any struct. So name the fields in a literal, and give a switch a default.
package wire

import (
	"encoding/binary"
	"unsafe"
)

// DefaultPort is the TCP port that is used when none is given.
const DefaultPort = 7625

// GameOver is the word that a server sends in place of a frame's length when
// the game has ended, or when it refuses a client.
const GameOver = 6

// The cell values that every dialect shares. Any other value is solid: see [IsSolid].
const (
	Empty = 0
	Food  = 2
)

// firstSnakeCell leaves the values below it to the dialects.
const firstSnakeCell = 16

// SnakeCell returns the cell value of snake k's body, as a greeted client sees it
// in a shared game. Its head is one more.
func SnakeCell(k int) int32 { return firstSnakeCell + 2*int32(k) }

const wordSize = 4

// AppendWord appends a key code, Greeting or GameOver to b.
func AppendWord(b []byte, word int32) []byte {
	return binary.LittleEndian.AppendUint32(b, uint32(word))
}

// appendWords copies memory where that is already little-endian. Word by word,
// a map would take an eighth of a busy server's time.
func appendWords(b []byte, words []int32) []byte {
	if littleEndian := binary.NativeEndian.Uint16([]byte{1, 0}) == 1; littleEndian {
		return append(b, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), len(words)*wordSize)...)
	}
	for _, word := range words {
		b = AppendWord(b, word)
	}
	return b
}

func wordAt(b []byte) int32 { return int32(binary.LittleEndian.Uint32(b)) }
