// Package input owns the stream from a client: it joins bytes into keys and
// messages, however the network has split them.
//
// It knows nothing of what a key or a message asks for.
package input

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
	Message wire.Message // it was this message, if this is not nil
	Key     int32        // otherwise it was this key code
}

// A Decoder turns one client's bytes into Items. The zero value is ready for the
// start of a stream.
type Decoder struct {
	message []byte // one that is arriving, length word first; it is whole when it fills its capacity
	word    [WordSize]byte
	filled  uint8 // bytes of word
	started bool
	greeted bool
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

// feedWord uses the first n bytes of b, which go no further than the end of a word.
func (d *Decoder) feedWord(b []byte, take func(Item)) (n int, err error) {
	n = copy(d.word[d.filled:], b)
	d.filled += uint8(n)
	if d.filled < WordSize {
		return n, nil
	}
	word, first := int32(binary.LittleEndian.Uint32(d.word[:])), !d.started
	d.filled, d.started = 0, true
	switch {
	case first && word == wire.Greeting:
		d.greeted = true
		take(Item{Greeted: true})
	case word >= 0 || !d.greeted:
		take(Item{Key: word})
	case word < -maxMessage:
		return n, fmt.Errorf("a message of %d bytes is over the limit of %d", -int64(word), maxMessage)
	default:
		d.message = wire.AppendWord(make([]byte, 0, WordSize-word), word)
	}
	return n, nil
}

// feedMessage uses the first n bytes of b, which go no further than the end of the message.
func (d *Decoder) feedMessage(b []byte, take func(Item)) (n int, err error) {
	n = min(len(b), cap(d.message)-len(d.message))
	d.message = append(d.message, b[:n]...)
	if len(d.message) < cap(d.message) {
		return n, nil
	}
	_, m, err := wire.NewDecoder(bytes.NewReader(d.message)).Receive()
	d.message = nil
	if errors.Is(err, io.EOF) { // Receive has passed over an unknown type
		return n, nil
	}
	if err == nil {
		take(Item{Message: m})
	}
	return n, err
}
