package wire

import "fmt"

// An Input is one thing that a client has sent.
type Input struct {
	Greeted bool    // it was the greeting, as the first word
	Message Message // it was this message, if this is not nil
	Key     int32   // otherwise it was this key code
}

// An InputDecoder joins a client's bytes into keys and messages, however the
// network has split them. The zero value is ready for the start of a stream.
type InputDecoder struct {
	message []byte // while one is arriving: its capacity is its length
	word    [wordSize]byte
	n       uint8
	started bool
	greeted bool
}

// Feed takes in b, and calls take for each Input that it completes. It skips
// messages of unknown types. Without a greeting, a negative word is just a key.
//
// Feed fails on a message that is over 1 KiB or cannot be read. The place in
// the stream is then lost.
func (d *InputDecoder) Feed(b []byte, take func(Input)) (err error) {
	for len(b) > 0 && err == nil {
		if d.message != nil {
			n := min(len(b), cap(d.message)-len(d.message))
			if d.message, b = append(d.message, b[:n]...), b[n:]; len(d.message) == cap(d.message) {
				err = d.endMessage(take)
			}
			continue
		}
		n := copy(d.word[d.n:], b)
		if d.n, b = d.n+uint8(n), b[n:]; d.n == wordSize {
			err = d.endWord(take)
		}
	}
	return err
}

func (d *InputDecoder) endWord(take func(Input)) error {
	word, first := wordAt(d.word[:]), !d.started
	d.n, d.started = 0, true
	switch {
	case first && word == Greeting:
		d.greeted = true
		take(Input{Greeted: true})
	case word >= 0 || !d.greeted:
		take(Input{Key: word})
	case word < -maxClientMessage:
		return fmt.Errorf("a message of %d bytes is over the limit of %d", -int64(word), maxClientMessage)
	default:
		d.message = make([]byte, 0, -word)
	}
	return nil
}

func (d *InputDecoder) endMessage(take func(Input)) error {
	m, err := parseMessage(d.message)
	if d.message = nil; m != nil {
		take(Input{Message: m})
	}
	return err
}
