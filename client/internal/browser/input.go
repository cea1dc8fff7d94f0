package browser

import (
	"math"
	"slices"
	"unicode/utf8"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
)

var namedKeys = map[string]key.Key{
	"ArrowUp": key.Up, "ArrowLeft": key.Left, "ArrowDown": key.Down, "ArrowRight": key.Right,
	"Enter": key.Enter, "Escape": key.Escape, "Backspace": key.Backspace,
	"Esc": key.Escape, "Ctrl-U": key.Clear,
}

// KeyNamed returns the key of a KeyboardEvent or a screen.Button, or key.None if it is of no use.
func KeyNamed(name string) key.Key {
	if char, size := utf8.DecodeRuneInString(name); size == len(name) {
		return key.For(char)
	}
	return namedKeys[name]
}

// Tap returns the keys that a tap on column x of line y stands for. Away from a menu's rows, it dashes.
func Tap(rows []screen.Row, x, y int) []key.Key {
	i := slices.IndexFunc(rows, func(r screen.Row) bool { return y == r.Y && x >= r.X && x < r.X+r.Width })
	if i < 0 {
		return []key.Key{key.Dash}
	}
	row := rows[i]
	keys := append(presses(row.Below, key.Down, key.Up), presses(row.Steps, key.Right, key.Left)...)
	if row.Opens {
		keys = append(keys, key.Enter)
	}
	return keys
}

// presses returns n of one key, or for a negative n so many of its opposite.
func presses(n int, forwards, backwards key.Key) []key.Key {
	if n < 0 {
		return slices.Repeat([]key.Key{backwards}, -n)
	}
	return slices.Repeat([]key.Key{forwards}, n)
}

// swipeLength is how far a finger must move for a turn, in CSS pixels: about 3 mm. A tap slides less.
const swipeLength = 18

// A Stroke is one finger, from when it touches the screen until it lifts. Each change of its direction is a swipe.
type Stroke struct {
	X, Y float64 // where its next swipe is measured from
	last key.Key
}

// Move returns the arrow for a new swipe, as soon as that is long enough, and otherwise key.None.
func (s *Stroke) Move(x, y float64) key.Key {
	arrow, along, aside := nearestArrow(x-s.X, y-s.Y)
	if arrow != s.last && along < swipeLength {
		return key.None
	}
	s.X, s.Y = x, y                                  // also while it goes straight on, so that the next swipe is measured from the corner
	isArc := s.last != key.None && along < 1.5*aside // a thumb's, which is no second turn
	if arrow == s.last || isArc {
		return key.None
	}
	s.last = arrow
	return arrow
}

// nearestArrow returns the main direction of a movement, and how far that goes along it and to the side of it.
func nearestArrow(right, down float64) (arrow key.Key, along, aside float64) {
	switch {
	case right > math.Abs(down):
		return key.Right, right, math.Abs(down)
	case -right > math.Abs(down):
		return key.Left, -right, math.Abs(down)
	case down > 0:
		return key.Down, down, math.Abs(right)
	}
	return key.Up, -down, math.Abs(right)
}

// IsTap reports whether the finger has made no swipe.
func (s *Stroke) IsTap() bool { return s.last == key.None }
