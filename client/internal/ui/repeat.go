package ui

import (
	"time"

	"netsnake/client/internal/term/key"
)

// A terminal reports no key's release, only its repeats. These are longer than
// the usual wait for the first repeat, and than the gap between later ones.
const (
	firstRepeat = 700 * time.Millisecond
	nextRepeat  = 250 * time.Millisecond
)

// A repeatFilter recognises a key that has been held down since before the game
// ended, so that its repeats do not dismiss the result.
type repeatFilter struct {
	key   key.Key
	until time.Time // after this, the key counts as released
}

// isRepeat takes a key press, and reports whether it comes from holding down the
// last key that was pressed in play.
func (f *repeatFilter) isRepeat(k key.Key, now time.Time, inPlay bool) bool {
	held := k == f.key && now.Before(f.until)
	switch {
	case inPlay:
		*f = repeatFilter{k, now.Add(firstRepeat)}
	case held:
		f.until = now.Add(nextRepeat)
	default:
		*f = repeatFilter{}
	}
	return held
}
