package wire

import (
	"errors"
	"fmt"
	"io"
	"slices"
)

// These bound what a stranger can make a Decoder allocate.
const (
	maxFrameLength   = 1 << 20 // the largest dialect needs a sixteenth of it
	maxMessageLength = 64 << 10
)

var (
	// ErrGameOver is what a Decoder returns for the word GameOver.
	ErrGameOver = errors.New("game over")

	// ErrLength is wrapped by the error for a length that no frame can have.
	// The other end most likely speaks another protocol.
	ErrLength = errors.New("impossible frame length")
)

// A Decoder reads what a server sends, however the network has split it.
type Decoder struct {
	r    io.Reader
	body []byte
	err  error
}

// NewDecoder returns a Decoder that reads from r. It never reads past the
// frame or message that it was asked for.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{r: r} }

// Next returns the next frame, which is the caller's to keep. It passes over messages.
//
// The error is [ErrGameOver] at the end of a game, [io.EOF] if the stream ends
// between frames, and [io.ErrUnexpectedEOF] if it ends inside one. Others come from
// the reader, wrap [ErrLength], or tell of a message that cannot be read. The place
// in the stream is lost after any error, even a timeout, so every later call repeats it.
func (d *Decoder) Next() (Frame, error) {
	for {
		if f, m, err := d.Receive(); m == nil {
			return f, err
		}
	}
}

// Receive is [Decoder.Next] for a client that has sent the [Greeting]. It returns
// the next frame, or else a message that is not nil: a value such as a [Welcome],
// never a pointer. It passes over messages of unknown types.
func (d *Decoder) Receive() (Frame, Message, error) {
	for d.err == nil {
		var length int
		length, d.err = d.readBody()
		if d.err != nil {
			break
		}
		if length > 0 {
			return parseFrame(d.body), nil, nil
		}
		var m Message
		m, d.err = parseMessage(d.body)
		if m != nil {
			return Frame{}, m, nil
		}
	}
	return Frame{}, nil, d.err
}

// Text returns the JSON of the message that Receive has just returned. It is good until the next call.
func (d *Decoder) Text() []byte { return d.body }

// readBody returns the length word, which is negative for a message.
func (d *Decoder) readBody() (length int, err error) {
	var word [wordSize]byte
	if _, err := io.ReadFull(d.r, word[:]); err != nil {
		return 0, err
	}
	length = int(wordAt(word[:]))
	if length == GameOver {
		return 0, ErrGameOver
	}
	if fault := lengthFault(length); fault != "" {
		return 0, fmt.Errorf("%w %d (bytes %+q): %s", ErrLength, length, word[:], fault)
	}
	size := max(length, -length)
	d.body = slices.Grow(d.body[:0], size)[:size]
	_, err = io.ReadFull(d.r, d.body)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return length, err
}

func lengthFault(length int) string {
	switch {
	case length < -maxMessageLength:
		return "negative, and too long for a message"
	case length < 0:
		return ""
	case length > maxFrameLength:
		return "over 1 MiB"
	case length <= trailerSize || length%wordSize != 0:
		return "not 4N+20 for any map of N cells"
	}
	return ""
}
