package wire

import (
	"errors"
	"fmt"
	"io"
	"slices"
)

// maxFrameLength bounds what a stranger can make a Decoder allocate. The
// largest dialect needs a sixteenth of it.
const maxFrameLength = 1 << 20

var (
	// ErrGameOver is what a Decoder returns for the word GameOver.
	ErrGameOver = errors.New("game over")

	// ErrLength is wrapped by the error for a length that no frame can have.
	// The other end most likely speaks another protocol.
	ErrLength = errors.New("impossible frame length")
)

// A Decoder reads a server's frames, however the network has split them.
type Decoder struct {
	r    io.Reader
	body []byte
	err  error
}

// NewDecoder returns a Decoder that reads from r. It never reads past the
// frame that it was asked for.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{r: r} }

// Next returns the next frame, which is the caller's to keep.
//
// The error is [ErrGameOver] at the end of a game, [io.EOF] if the stream ends
// between frames, and [io.ErrUnexpectedEOF] if it ends inside one. The place in
// the stream is lost after any error, so every later call repeats it.
func (d *Decoder) Next() (Frame, error) {
	if d.err == nil {
		d.err = d.readBody()
	}
	if d.err != nil {
		return Frame{}, d.err
	}
	return parseFrame(d.body), nil
}

func (d *Decoder) readBody() error {
	var word [wordSize]byte
	if _, err := io.ReadFull(d.r, word[:]); err != nil {
		return err
	}
	length := int(wordAt(word[:]))
	if length == GameOver {
		return ErrGameOver
	}
	if fault := lengthFault(length); fault != "" {
		return fmt.Errorf("%w %d (bytes %+q): %s", ErrLength, length, word[:], fault)
	}
	d.body = slices.Grow(d.body[:0], length)[:length]
	_, err := io.ReadFull(d.r, d.body)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

func lengthFault(length int) string {
	switch {
	case length < 0:
		return "negative"
	case length > maxFrameLength:
		return "over 1 MiB"
	case length <= trailerSize || length%wordSize != 0:
		return "not 4N+20 for any map of N cells"
	}
	return ""
}
