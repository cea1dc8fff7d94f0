package model

import (
	"netsnake/wire"
	"netsnake/wire/live"
)

// A World is what is known of a world besides the window that the Board holds.
// Its names are safe to print.
type World struct {
	Rows, Cols int

	// Focus is the player's snake, or the one that a spectator follows. While there is
	// none it has no length, and its head is where the camera should stay.
	Focus Resident

	// Spectating says that the player has no seat, and that the camera has moved on from any crash.
	Spectating bool

	Rivals  []Resident // those that touch the window
	Crashes []Crash    // of the last few seconds, the oldest first

	// These are up to a second old.
	Population int
	Leaders    []Resident                                 // the longest first, without headings
	Rank       int                                        // of the Focus, from 1; 0 if it has none
	Minimap    [live.MinimapRows * live.MinimapCols]uint8 // how much snake lies in each part, row by row: from 0 to 3
}

// A Resident is a snake in a world.
type Resident struct {
	Snake
	ID   int // the same for everybody, and from one life to the next
	Name string
	Own  bool // it is the player's
}

// A Crash is the death of a snake in a world.
type Crash struct {
	Victim, Killer Resident // the killer has no name if that is not known
	Cause          wire.Cause
}
