package model

import (
	"slices"

	"netsnake/game"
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

	Streak int // how many rivals have earned the Focus points in this life

	Rivals  []Resident // those that touch the window, by ID
	Crashes []Crash    // of the last few seconds, the oldest first

	// These are up to a second old.
	Population int
	Leaders    []Resident                                 // the best first, without headings
	Rank       int                                        // of the Focus, from 1; 0 if it has none
	Minimap    [live.MinimapRows * live.MinimapCols]uint8 // how much snake lies in each part, row by row: from 0 to 3
}

func (w *World) rival(id int) Resident {
	if i, found := slices.BinarySearchFunc(w.Rivals, id, func(s Resident, id int) int { return s.ID - id }); found {
		return w.Rivals[i]
	}
	return Resident{Snake: Snake{Heading: game.Right}}
}

// A Resident is a snake in a world.
type Resident struct {
	Snake
	ID   int // the same for everybody, and from one life to the next
	Name string
	Bot  bool
	Team int  // from 1, or 0
	Own  bool // it is the player's

	Bounty int // the part of its score that is not for its length; 0 unless it is the Focus or a leader
}

// Score follows from the length and the Bounty.
func (r Resident) Score() int { return game.MealScore*max(r.Length-game.StartLength, 0) + r.Bounty }

// noteBounty compares the next state of a world with the one that g has.
func (g *Game) noteBounty(next *World) {
	before := g.Room.World
	if before != nil && next != nil && before.Focus.Own && next.Focus.Own && next.Streak > before.Streak {
		g.events = append(g.events, Event{Kind: Scored, Gain: next.Focus.Bounty - before.Focus.Bounty})
	}
}

// A Crash is the death of a snake in a world.
type Crash struct {
	Victim, Killer Resident // the killer has no name if that is not known
	Cause          wire.Cause
}
