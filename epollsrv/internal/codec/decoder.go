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
// them. It is plain data, and the zero value is ready for the start of a stream.
type Decoder struct {
	Message *PartialMessage // nil unless one is arriving
	Word    [WordSize]byte
	Filled  uint8 // how many bytes of Word have arrived
	Started bool  // the first word has arrived
	Greeted bool
}

// A PartialMessage is a message of which only the start has arrived.
type PartialMessage struct {
	Bytes   []byte // its length word first
	Missing int
}

// Feed takes in b, and calls take for each Item that it completes. It skips
// messages of unknown types. Without a greeting, a negative word is just a key.
//
// Feed fails on a message that is over 1 KiB or cannot be read. The place in
// the stream is then lost.
func (d *Decoder) Feed(b []byte, take func(Item)) (err error) {
	for len(b) > 0 && err == nil {
		var n int
		if d.Message != nil {
			n, err = d.feedMessage(b, take)
		} else {
			n, err = d.feedWord(b, take)
		}
		b = b[n:]
	}
	return err
}

// feedWord uses the first n bytes of b, which go no further than the end of a word.
func (d *Decoder) feedWord(b []byte, take func(Item)) (n int, err error) {
	n = copy(d.Word[d.Filled:], b)
	d.Filled += uint8(n)
	if d.Filled < WordSize {
		return n, nil
	}
	word, first := int32(binary.LittleEndian.Uint32(d.Word[:])), !d.Started
	d.Filled, d.Started = 0, true
	switch {
	case first && word == wire.Greeting:
		d.Greeted = true
		take(Item{Greeted: true})
	case first && word == wire.BotMark:
		take(Item{Bot: true})
	case word >= 0 || !d.Greeted:
		take(Item{Key: word})
	case word < -maxMessage:
		return n, fmt.Errorf("a message of %d bytes is over the limit of %d", -int64(word), maxMessage)
	default:
		d.Message = &PartialMessage{Bytes: wire.AppendWord(make([]byte, 0, WordSize-word), word), Missing: int(-word)}
	}
	return n, nil
}

// feedMessage uses the first n bytes of b, which go no further than the end of the message.
func (d *Decoder) feedMessage(b []byte, take func(Item)) (n int, err error) {
	partial := d.Message
	n = min(len(b), partial.Missing)
	partial.Bytes, partial.Missing = append(partial.Bytes, b[:n]...), partial.Missing-n
	if partial.Missing > 0 {
		return n, nil
	}
	_, m, err := wire.NewDecoder(bytes.NewReader(partial.Bytes)).Receive()
	d.Message = nil
	if errors.Is(err, io.EOF) { // Receive has passed over an unknown type
		return n, nil
	}
	if err == nil {
		take(Item{Message: m})
	}
	return n, err
}
