// Package key owns the names of keys, which letters share a key on different
// keyboard layouts, and which keys the player has bound to which actions.
//
// It knows nothing of terminals or of what a page does with a key.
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

var directions = map[Key]game.Direction{Up: game.Up, Left: game.Left, Down: game.Down, Right: game.Right}

// Direction returns the way that an arrow points.
func (k Key) Direction() (d game.Direction, ok bool) {
	d, ok = directions[k]
	return d, ok
}
