package bot

import (
	"slices"

	"netsnake/game"
)

// AmongRivals is the autopilot of every shared game, where a rival may close any gap. It counts as
// its own only the cells that it can reach before any rival, and goes for the nearest food among those.
func AmongRivals(b Board, v View) game.Direction {
	m := newMaze(b, &v)
	var heads []game.Point
	for _, rival := range v.Rivals {
		heads = append(heads, rival.Head)
	}
	theirs := slices.Repeat([]int{never}, len(m.opens)) // the moves that the nearest rival needs
	for reached := range m.explore(heads...) {
		theirs[v.index(reached.at)] = reached.moves
	}
	isFood := make([]bool, len(m.opens))
	for _, p := range v.Food {
		isFood[v.index(p)] = true
	}

	best, most := v.Own.Heading, []int(nil)
	for turn := range game.Directions {
		d := (v.Own.Heading + turn) % game.Directions // straight on wins a tie
		to := v.wrap(v.Own.Head.Step(d))
		if b.Blocked(to) {
			continue
		}
		room, safe, food := 0, 0, never
		for reached := range m.explore(to) {
			cell, moves := v.index(reached.at), reached.moves
			room++
			if moves+1 < theirs[cell] {
				safe++
			} else {
				moves += len(m.opens) // contested food is only for want of any other
			}
			if isFood[cell] {
				food = min(food, moves)
			}
		}
		clearance, length := min(theirs[v.index(to)], 2), v.Own.Length
		value := []int{min(room, length/2), clearance, min(safe, length+20), min(room, 2*length), -food}
		if slices.Compare(value, most) > 0 {
			best, most = d, value
		}
	}
	return best
}
