package ui

import (
	"time"

	"netsnake/client/internal/term/key"
)

const (
	// longestRepeatDelay is a little over the longest wait for a first repeat that Windows offers.
	longestRepeatDelay = 1100 * time.Millisecond

	// repeatGap is longer than the gap between a keyboard's repeats, and shorter than between taps.
	repeatGap = 150 * time.Millisecond
)

// A toggleFilter makes a key that is held down count once, where each press would undo the last.
//
// A key's first repeat looks just like a second tap: only the repeats that follow give it away.
// So a second press is held back for repeatGap, and dropped if a third comes in that time.
type toggleFilter struct {
	key  key.Key   // the last that was pressed
	at   time.Time // and when
	due  time.Time // when a press that is held back counts as a tap; zero if there is none
	held bool
}

// admit takes every key press, and reports whether to obey it now.
func (f *toggleFilter) admit(k key.Key, toggles bool, now time.Time) bool {
	before, since := *f, now.Sub(f.at)
	*f = toggleFilter{key: k, at: now}
	switch {
	case k != before.key:
		return true
	case !before.due.IsZero() || before.held && since < nextRepeat:
		f.held = true
	case toggles && !before.held && since < longestRepeatDelay:
		f.due = now.Add(repeatGap)
	default:
		return true
	}
	return false
}

// take returns the press that is held back, if there is one, and forgets it.
func (f *toggleFilter) take() (k key.Key, waiting bool) {
	waiting, f.due = !f.due.IsZero(), time.Time{}
	return f.key, waiting
}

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
