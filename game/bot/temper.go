package bot

import "netsnake/game"

// A Temper is what a [Player] is after in a world.
type Temper uint8

// The tempers.
const (
	Grazer    Temper = iota // only eats
	Hunter                  // heads rivals off, and dashes across their way
	Coward                  // flees from any head that comes close, and dashes from a longer one
	Scavenger               // goes for heaps of food, such as a crash leaves, and dashes to a large one
)

// Tempers is how many there are.
const Tempers = Scavenger + 1

const (
	huntTicks = 3                    // how far ahead a Hunter plans
	leastPrey = game.StartLength + 3 // it leaves shorter snakes alone, since a world gives no points for those

	fleeWithin = 3 // cells from a head

	// A heap is the food within heapRadius of one. A Scavenger walks heapWalk cells further for each food of it.
	heapRadius = 4
	heapWalk   = 2
	largeHeap  = 5
	maxWeighed = 48 // foods, which bounds its cost
)

// A plan is where a bot wants to go in place of the nearest food. The zero value is none.
type plan struct {
	goal          game.Point
	hasGoal, dash bool
}

func (p Player) plan(v *View) plan {
	switch {
	case !v.World:
	case p.Temper == Hunter && p.Skill != Easy:
		return v.hunt()
	case p.Temper == Coward:
		return v.flee()
	case p.Temper == Scavenger:
		return v.scavenge()
	}
	return plan{}
}

// hunt finds the rival that it can get in the way of soonest, if they go straight on: with
// a dash to the cell just before one, or with none to meet a shorter one head-on.
func (v *View) hunt() plan {
	for ticks := 1; ticks <= huntTicks; ticks++ {
		hasDash := v.Own.CanDash() || v.dashTicksLeft() >= ticks
		for _, rival := range v.Rivals {
			if rival.Length < leastPrey || rival.Frozen > 0 || rival.Dashing() {
				continue
			}
			if across := ahead(rival, ticks+1); hasDash && v.Own.Head.Distance(across) <= 2*ticks {
				return plan{goal: across, hasGoal: true, dash: ticks == 1}
			}
			if meeting := ahead(rival, ticks); v.beats(rival) && v.Own.Head.Distance(meeting) == ticks {
				return plan{goal: meeting, hasGoal: true}
			}
		}
	}
	return plan{}
}

func (v *View) flee() plan {
	rival, found := v.nearestRival()
	own := v.Own.Head
	if !found || own.Distance(rival.Head) > fleeWithin {
		return plan{}
	}
	away := game.Point{Row: own.Row + fleeWithin*(own.Row-rival.Head.Row), Col: own.Col + fleeWithin*(own.Col-rival.Head.Col)}
	return plan{goal: away, hasGoal: true, dash: !v.beats(rival) && own.Distance(ahead(rival, 1)) <= 1}
}

func (v *View) scavenge() (best plan) {
	food, most := v.Food[:min(len(v.Food), maxWeighed)], 0
	for _, p := range food {
		heap, distance := 0, v.Own.Head.Distance(p)
		for _, other := range food {
			if p.Distance(other) <= heapRadius {
				heap++
			}
		}
		if worth := heapWalk*heap - distance; worth > most {
			best = plan{goal: p, hasGoal: true, dash: heap >= largeHeap && distance > game.DashTicks}
			most = worth
		}
	}
	return best
}

// beats reports whether the snake is sure to win a head-on.
func (v *View) beats(rival game.Snake) bool { return rival.Length > 0 && rival.Length < v.Own.Length }

func (v *View) nearestRival() (nearest game.Snake, found bool) {
	for _, rival := range v.Rivals {
		if !found || v.Own.Head.Distance(rival.Head) < v.Own.Head.Distance(nearest.Head) {
			nearest, found = rival, true
		}
	}
	return nearest, found
}
