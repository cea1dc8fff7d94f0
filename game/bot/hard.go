package bot

import (
	"slices"

	"netsnake/game"
)

const (
	// A snake wants room for its length and spareRoom more, up to maxRoom. That bounds its cost.
	spareRoom = 20
	maxRoom   = 120

	// A rival that is left fewer cells than this is worth pressing.
	crampedRoom = 24
)

// lookAhead steers a Hard bot, and any bot through the ticks of a dash. A rival may close any gap, so it
// counts as its own only the cells that it reaches first. It reports whether the move is one with no risk in sight.
func lookAhead(b Board, v *View, dashTicks int, attacks bool) (best game.Direction, safe bool) {
	var heads patch
	for _, rival := range v.Rivals {
		heads.add(v.inPatch(rival.Head))
	}
	var roundWalls []int
	if v.Terrain != nil {
		roundWalls = v.Terrain.Distances(v.Food...)
	}
	board, wanted := v.freeCells(b), min(v.Own.Length+spareRoom, maxRoom)

	best = v.Own.Heading
	var most [7]int
	for turn := range game.Directions {
		d := (v.Own.Heading + turn) % game.Directions // straight on wins a tie
		free, first := board, patchMiddle.Step(d)
		last := first
		if dashTicks > 0 {
			last = first.Step(d)
		}
		if !free.take(first) || last != first && !free.take(last) {
			continue
		}
		room := 0
		if free.allowsDash(last, dashTicks-1) {
			room = free.territory(last, patch{}, 0, wanted)
		}
		own, risk, threat := free.territory(last, heads, 2, wanted), v.risk(first, last), 0
		if attacks {
			threat = v.threat(free, first, last)
		}
		toFood := v.toFood(v.wrap(v.Own.Head.Step(d)), roundWalls)
		worth := [...]int{1 + min(room, v.Own.Length/2+1), -risk, own, room, threat, -v.inTheWay(last), -toFood} // the weightiest first
		if slices.Compare(worth[:], most[:]) > 0 {
			best, most, safe = d, worth, risk == 0 && own == wanted && room == wanted
		}
	}
	return best, safe
}

// risk counts the heads that may kill the snake on its way through first to last, which are in the patch.
// On a dash's second move even the shortest does, since it has got there before.
func (v *View) risk(first, last game.Point) (heads int) {
	for _, rival := range v.Rivals {
		head := v.inPatch(rival.Head)
		if head.Distance(first) == 1 && !v.beats(rival) || last != first && head.Distance(last) == 1 {
			heads++
		}
	}
	return heads
}

// inTheWay counts the snakes near p that have yet to start.
func (v *View) inTheWay(p game.Point) (snakes int) {
	for _, rival := range v.Rivals {
		if rival.Frozen > 0 && v.inPatch(rival.Head).Distance(p) <= keepAway {
			snakes++
		}
	}
	return snakes
}

// threat returns what that move does to the nearest rival: how much room it takes away, and whether it strikes if that goes straight on.
func (v *View) threat(free patch, first, last game.Point) int {
	prey, found := v.nearestRival()
	if !found || prey.Frozen > 0 || v.World && prey.Length < leastPrey {
		return 0
	}
	var own patch
	own.add(last)
	threat := crampedRoom - free.territory(v.inPatch(prey.Head), own, 0, crampedRoom)
	meeting, across := v.inPatch(ahead(prey, 1)), v.inPatch(ahead(prey, 2))
	if first == meeting && v.beats(prey) || last != first && (first == across || last == across) {
		threat += crampedRoom / 2
	}
	return threat
}
