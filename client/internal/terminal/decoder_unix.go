//go:build unix

package terminal

import (
	"unicode"
	"unicode/utf8"
)

const escape = 0x1b

// A decoder turns a terminal's bytes into keys, however reads have split them.
//
// It stands in for termbox's own, which knows one form of the arrows for each
// TERM, passes the others on as letters that would steer, and never recovers
// from one byte of bad UTF-8. Esc alone means nothing here, so it needs no timer.
type decoder struct {
	state   decoderState
	partial []byte // of a UTF-8 character
}

type decoderState uint8

const (
	inText        decoderState = iota
	afterEscape                // ESC
	inSequence                 // ESC [ or ESC O, then perhaps numbers
	inFunctionKey              // ESC [ [, which the Linux console ends with A to E
)

var arrows = map[rune]Key{'A': Up, 'B': Down, 'C': Right, 'D': Left}

func (d *decoder) feed(b byte) Key {
	state := d.state
	d.state = inText
	if b >= utf8.RuneSelf {
		return d.feedUTF8(b)
	}
	d.partial = d.partial[:0]

	switch {
	case b == escape:
		d.state = afterEscape
	case state == afterEscape && (b == '[' || b == 'O'):
		d.state = inSequence
	case state == inText || state == afterEscape || b < ' ': // Ctrl-C gets through anything
		return keyFor(rune(b))
	case state == inFunctionKey:
	case b == '[':
		d.state = inFunctionKey
	case b >= '0' && b <= '?':
		d.state = inSequence
	default:
		return arrows[unicode.ToUpper(rune(b))] // rxvt sends Shift and an arrow in lower case
	}
	return None
}

func (d *decoder) feedUTF8(b byte) Key {
	if utf8.RuneStart(b) {
		d.partial = d.partial[:0]
	}
	if d.partial = append(d.partial, b); !utf8.FullRune(d.partial) {
		return None
	}
	char, _ := utf8.DecodeRune(d.partial)
	d.partial = d.partial[:0]
	return keyFor(char)
}
