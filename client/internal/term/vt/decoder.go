package vt

import (
	"regexp"
	"slices"
	"time"
	"unicode/utf8"

	"netsnake/client/internal/app"
	"netsnake/client/internal/term/key"
)

const (
	escape = 0x1b

	// escapeTimeout tells the Esc key from the start of a sequence that has been split.
	escapeTimeout = 100 * time.Millisecond

	// sequenceTimeout is how long the rest of a sequence, a character or a paste may take.
	sequenceTimeout = time.Second

	maxSequence = 32
)

var (
	// unfinished matches what may follow ESC and needs more. The Linux console
	// starts its function keys with two brackets.
	unfinished = regexp.MustCompile(`^(\[\[|[\[O][0-?]*)$`)

	// lateArrow matches an arrow or a keypad digit, or the start of one, that has lost its ESC.
	lateArrow = regexp.MustCompile(`^((\[[0-9;]*|O)[A-D]?|O[p-y])$`)
)

// A Decoder turns a terminal's bytes into keys, however reads have split them.
//
// It replaces termbox's own, which knows one form of the arrows for each
// TERM, passes the others on as letters that would steer, and never recovers
// from one byte of bad UTF-8.
type Decoder struct {
	Post func(app.Event)

	escaped  bool   // an ESC has come, and may start a sequence
	reported bool   // that ESC timed out, and was posted as the Esc key
	sequence []byte // the bytes since that ESC
	partial  []byte // the start of a UTF-8 character
	pasting  bool
}

// Feed takes the next byte.
func (d *Decoder) Feed(b byte) {
	next := append(slices.Clip(d.sequence), b)
	switch {
	case !d.escaped:
	case b < ' ' || b >= utf8.RuneSelf || len(next) > maxSequence: // so Ctrl-C gets through anything
		d.abandon()
	case d.reported && !lateArrow.Match(next), len(next) == 1 && !unfinished.Match(next):
		d.abandon()
	case unfinished.Match(next):
		d.sequence = next
		return
	default:
		d.finish(string(next))
		return
	}

	if utf8.RuneStart(b) {
		d.flushCharacter()
	}
	d.escaped = b == escape
	if d.escaped {
		return
	}
	d.partial = append(d.partial, b)
	if utf8.FullRune(d.partial) {
		d.flushCharacter()
	}
}

// flushCharacter emits the bytes in partial as one character, which is U+FFFD if
// they are not UTF-8. Dropping those would change a name without a sign.
func (d *Decoder) flushCharacter() {
	switch char, _ := utf8.DecodeRune(d.partial); {
	case len(d.partial) == 0:
	case char == utf8.RuneError:
		d.emit(utf8.RuneError)
	default:
		d.emit(key.For(char))
	}
	d.partial = d.partial[:0]
}

func (d *Decoder) finish(sequence string) {
	d.escaped, d.reported, d.sequence = false, false, nil
	if sequence == "[200~" || sequence == "[201~" {
		d.pasting = sequence == "[200~"
	} else {
		d.emit(keyForSequence(sequence))
	}
}

// abandon deals with an ESC that has turned out to start no sequence.
func (d *Decoder) abandon() {
	if d.reported {
		for _, b := range d.sequence {
			d.emit(key.Key(b))
		}
	} else if len(d.sequence) == 0 {
		d.emit(key.Escape)
	}
	d.escaped, d.reported, d.sequence = false, false, nil
}

func (d *Decoder) emit(k key.Key) {
	if k != key.None {
		d.Post(app.Event{Key: k, Pasted: d.pasting && k != key.Interrupt})
	}
}

// Timeout returns how long a silence must be for Expire to be due, or 0 for never.
func (d *Decoder) Timeout() time.Duration {
	switch {
	case d.escaped && !d.reported && len(d.sequence) == 0:
		return escapeTimeout
	case d.pasting || len(d.sequence) > 0 || len(d.partial) > 0:
		return sequenceTimeout
	}
	return 0
}

// Expire reports a lone ESC as a key, but stays ready for the rest of an arrow
// that a slow link has held up: its letter must not steer.
func (d *Decoder) Expire() {
	d.flushCharacter()
	d.pasting = false
	switch {
	case len(d.sequence) > 0:
		d.abandon()
	case d.escaped && !d.reported:
		d.emit(key.Escape)
		d.reported = true
	}
}
