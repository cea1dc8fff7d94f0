// Package key owns the names of keys, and which letters share a key on
// different keyboard layouts.
//
// It knows nothing of terminals or of what a scene does with a key.
package key

import (
	"unicode"

	"netsnake/game"
)

// A Key is the character that was typed, or one of the constants.
type Key rune

// The keys that type no character.
const (
	None Key = -iota
	Up
	Left
	Down
	Right
	Enter
	Escape
	Backspace
	Clear     // Ctrl-U or Ctrl-W
	Interrupt // Ctrl-C
	Suspend   // Ctrl-Z
	Redraw    // Ctrl-L
)

var controls = map[rune]Key{
	'\r': Enter, '\n': Enter, 0x1b: Escape, '\b': Backspace, 0x7f: Backspace, '\t': ' ',
	0x15: Clear, 0x17: Clear, 0x03: Interrupt, 0x1a: Suspend, 0x0c: Redraw,
}

// For returns the key that sends char, or None if it is of no use.
func For(char rune) Key {
	if unicode.IsControl(char) || char == unicode.ReplacementChar {
		return controls[char]
	}
	return Key(char)
}

// otherLayouts has what the letter keys in use type on the Korean layout, with and
// without Shift, and on the Russian and Ukrainian ones.
var otherLayouts = map[Key]string{
	'w': "ㅈㅉц", 'a': "ㅁф", 's': "ㄴыі", 'd': "ㅇв",
	'h': "ㅗр", 'j': "ㅓо", 'k': "ㅏл", 'l': "ㅣд",
	'm': "ㅡь", 'p': "ㅔㅖз", 'q': "ㅂㅃй", 'r': "ㄱㄲк", 't': "ㅅㅆе", 'x': "ㅌч",
}

var steering = map[Key]Key{'w': Up, 'a': Left, 's': Down, 'd': Right, 'k': Up, 'h': Left, 'j': Down, 'l': Right}

// Command returns what k stands for where no text is being typed: an arrow for
// WASD and hjkl, and for other letters the small Latin one on the same key.
func (k Key) Command() Key {
	if k <= None {
		return k
	}
	k = Key(unicode.ToLower(rune(k)))
	for latin, others := range otherLayouts {
		for _, other := range others {
			if Key(other) == k {
				k = latin
			}
		}
	}
	if arrow, steers := steering[k]; steers {
		return arrow
	}
	return k
}

var directions = map[Key]game.Direction{Up: game.Up, Left: game.Left, Down: game.Down, Right: game.Right}

// Direction returns the way that an arrow points.
func (k Key) Direction() (d game.Direction, ok bool) {
	d, ok = directions[k]
	return d, ok
}
