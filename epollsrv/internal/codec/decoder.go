// Package codec owns the bytes between a client and its session. A Decoder joins
// what the client sends into keys and messages. An Encoder turns what a session has
// pending, and the state of its room, into what the client is sent.
//
// It decides nothing, and knows nothing of sockets.
package codec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"netsnake/epollsrv/internal/archive"
	"netsnake/wire"
)

// WordSize is the number of bytes in a key, or in the length of a message.
const WordSize = 4

// maxMessage is the longest JSON text that a client may send.
const maxMessage = 1 << 10

// An Item is one thing that a client has sent.
type Item struct {
	Greeted bool         // it was the greeting, as the first word
	Bot     bool         // it was wire.BotMark, as the first word
	Message wire.Message // it was this message, if this is not nil
	Key     int32        // otherwise it was this key code
}

// A Decoder turns one connection's bytes into Items, however the network has split
// them. The zero value is ready for the start of a stream.
type Decoder struct {
	message *partialMessage // nil unless one is arriving
	word    [WordSize]byte
	filled  uint8 // how many bytes of word have arrived
	Started bool  // the first word has arrived
	greeted bool
}

// A partialMessage is a message of which only the start has arrived.
type partialMessage struct {
	bytes   []byte // its length word first
	missing int
}

// Feed takes in b, and calls take for each Item that it completes. It skips
// messages of unknown types. Without a greeting, a negative word is just a key.
//
// Feed fails on a message that is over 1 KiB or cannot be read. The place in
// the stream is then lost.
func (d *Decoder) Feed(b []byte, take func(Item)) (err error) {
	for len(b) > 0 && err == nil {
		var n int
		if d.message != nil {
			n, err = d.feedMessage(b, take)
		} else {
			n, err = d.feedWord(b, take)
		}
		b = b[n:]
	}
	return err
}

// Partial reports whether a part of a word or of a message has arrived.
func (d *Decoder) Partial() bool { return d.filled > 0 || d.message != nil }

// feedWord uses the first n bytes of b, which go no further than the end of a word.
func (d *Decoder) feedWord(b []byte, take func(Item)) (n int, err error) {
	n = copy(d.word[d.filled:], b)
	d.filled += uint8(n)
	if d.filled < WordSize {
		return n, nil
	}
	word, first := int32(binary.LittleEndian.Uint32(d.word[:])), !d.Started
	d.filled, d.Started = 0, true
	switch {
	case first && word == wire.Greeting:
		d.greeted = true
		take(Item{Greeted: true})
	case first && word == wire.BotMark:
		take(Item{Bot: true})
	case word >= 0 || !d.greeted:
		take(Item{Key: word})
	case word < -maxMessage:
		return n, fmt.Errorf("a message of %d bytes is over the limit of %d", -int64(word), maxMessage)
	default:
		d.message = &partialMessage{bytes: wire.AppendWord(make([]byte, 0, WordSize-word), word), missing: int(-word)}
	}
	return n, nil
}

// feedMessage uses the first n bytes of b, which go no further than the end of the message.
func (d *Decoder) feedMessage(b []byte, take func(Item)) (n int, err error) {
	partial := d.message
	n = min(len(b), partial.missing)
	partial.bytes, partial.missing = append(partial.bytes, b[:n]...), partial.missing-n
	if partial.missing > 0 {
		return n, nil
	}
	_, m, err := wire.NewDecoder(bytes.NewReader(partial.bytes)).Receive()
	d.message = nil
	if errors.Is(err, io.EOF) { // Receive has passed over an unknown type
		return n, nil
	}
	if err == nil {
		take(Item{Message: m})
	}
	return n, err
}

// Serialize lists a Decoder for an upgrade.
func (d *Decoder) Serialize(a *archive.Archive) {
	archive.Array(a, d.word[:])
	archive.Int(a, &d.filled)
	archive.Bool(a, &d.Started)
	archive.Bool(a, &d.greeted)
	archive.Pointer(a, &d.message, func(a *archive.Archive, m *partialMessage) {
		archive.Bytes(a, &m.bytes)
		archive.Int(a, &m.missing)
	})
}
