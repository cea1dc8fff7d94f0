// Package bottest owns the scripted player by which play at a distance is measured, in simulations and with real clients alike.
//
// It knows only what a screen shows, and allows nothing for lag.
package bottest

import (
	"math"
	"slices"

	"netsnake/game"
)

// CarelessOdds is on one move in how many the player should not be wary.
const CarelessOdds = 4

// A Screen is what a client shows. Cells that a rival is known to have, and those that it is guessed to, are alike.
type Screen struct {
	Own     game.Snake
	Heads   []game.Point // of the rivals
	Dashers []game.Point // those of the Heads that will move twice
	Food    []game.Point
	Free    func(game.Point) bool
}

// Choose wants room, keeps off the cells beside a head if it is wary, and goes for food.
func (s Screen) Choose(wary bool) game.Direction {
	const cellOfRoom, headOnRisk, noFood = 1000, 5000, 99
	best, most := s.Own.Heading, math.MinInt
	for turn := range game.Directions {
		d := (s.Own.Heading + turn) % game.Directions
		at := s.Own.Head.Step(d)
		if !s.Free(at) {
			continue
		}
		nearest := noFood
		for _, food := range s.Food {
			nearest = min(nearest, food.Distance(at))
		}
		worth := cellOfRoom*s.room(at) - nearest
		if wary && s.BesideAHead(at) {
			worth -= headOnRisk
		}
		if worth > most {
			best, most = d, worth
		}
	}
	return best
}

// BesideAHead reports whether a rival can reach a cell on the next tick.
func (s Screen) BesideAHead(at game.Point) bool {
	return slices.ContainsFunc(s.Heads, func(head game.Point) bool { return head.Distance(at) == 1 }) ||
		slices.ContainsFunc(s.Dashers, func(head game.Point) bool { return head.Distance(at) == 2 })
}

// room counts the free cells that can be reached, up to a limit.
func (s Screen) room(from game.Point) int {
	const limit = 16
	found := append(make([]game.Point, 0, limit+game.Directions), from)
	for i := 0; i < len(found) && len(found) < limit; i++ {
		for d := range game.Directions {
			if at := found[i].Step(d); s.Free(at) && !slices.Contains(found, at) {
				found = append(found, at)
			}
		}
	}
	return min(len(found), limit)
}
