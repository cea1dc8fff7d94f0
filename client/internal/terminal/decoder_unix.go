//go:build unix

package terminal

import (
	"unicode"
	"unicode/utf8"

	"netsnake/client/internal/key"
)

const escape = 0x1b

// A decoder turns a terminal's bytes into keys, however reads have split them.
//
// It stands in for termbox's own, which knows one form of the arrows for each
// TERM, passes the others on as letters that would steer, and never recovers
// from one byte of bad UTF-8.
type decoder struct {
	state   decoderState
	partial []byte // of a UTF-8 character
}

type decoderState uint8

const (
	inText         decoderState = iota
	afterEscape                 // ESC
	afterEscapeKey              // ESC, and so long a wait that it has been reported as a key
	inSequence                  // ESC [ or ESC O, then perhaps numbers
	inFunctionKey               // ESC [ [, which the Linux console ends with A to E
)

var arrows = map[rune]key.Key{'A': key.Up, 'B': key.Down, 'C': key.Right, 'D': key.Left}

func (d *decoder) feed(b byte) key.Key {
	state := d.state
	d.state = inText
	if b >= utf8.RuneSelf {
		return d.feedUTF8(b)
	}
	d.partial = d.partial[:0]

	switch escaped := state == afterEscape || state == afterEscapeKey; {
	case b == escape:
		d.state = afterEscape
	case escaped && (b == '[' || b == 'O'):
		d.state = inSequence
	case state == inText || escaped || b < ' ': // Ctrl-C gets through anything
		return key.For(rune(b))
	case state == inFunctionKey:
	case b == 'M': // Enter on the keypad
		return key.Enter
	case b == '[':
		d.state = inFunctionKey
	case b >= '0' && b <= '?':
		d.state = inSequence
	default:
		return arrows[unicode.ToUpper(rune(b))] // rxvt sends Shift and an arrow in lower case
	}
	return key.None
}

func (d *decoder) feedUTF8(b byte) key.Key {
	if utf8.RuneStart(b) {
		d.partial = d.partial[:0]
	}
	if d.partial = append(d.partial, b); !utf8.FullRune(d.partial) {
		return key.None
	}
	char, _ := utf8.DecodeRune(d.partial)
	d.partial = d.partial[:0]
	return key.For(char)
}
