package bot

import (
	"math"
	"math/rand/v2"

	"netsnake/game"
)

const (
	// searchLimit is how many free cells a bot explores beyond each of its three
	// moves. That bounds its cost, whatever the board and the snakes.
	searchLimit = 24

	// On one tick in so many a bot forgets the food, or the other heads.
	ignoreFoodOdds  = 4
	ignoreHeadsOdds = 6

	// keepAway is how far a bot keeps from the head of a snake that has yet to start.
	// It covers the cells that such a snake waits to have clear.
	keepAway = 6
)

// What a move is worth, against 1 for each step nearer to food.
const (
	cellOfSpace = 1000
	headOnRisk  = -8500 // it prefers a risk to a pocket of 15 cells
	inTheWay    = -20   // of a snake that has yet to start
	headOnWin   = 3
	noFood      = cellOfSpace / 2 // further than any food that it can see
)

// Casual steers a [Normal] bot. It is meant to be beaten: it sees a trap only when that is small,
// and now and then its mind wanders. Except on a level, it allocates nothing.
type Casual struct {
	Dice *rand.PCG // decides when its mind wanders; with nil it never does
}

// Steer returns the way to go.
func (c Casual) Steer(b Board, v View) game.Direction { return c.steer(b, v, searchLimit) }

// steer takes a pocket of so many cells for open space.
func (c Casual) steer(b Board, v View, sight int) game.Direction {
	hungry, wary := true, true
	if c.Dice != nil {
		dice := rand.New(c.Dice)
		hungry, wary = dice.IntN(ignoreFoodOdds) != 0, dice.IntN(ignoreHeadsOdds) != 0
	}
	var roundWalls []int
	if v.Terrain != nil {
		roundWalls = v.Terrain.Distances(v.Food...)
	}

	best, most := v.Own.Heading, math.MinInt
	for turn := range game.Directions {
		d := (v.Own.Heading + turn) % game.Directions // straight on wins a tie
		to := v.wrap(v.Own.Head.Step(d))
		if b.Blocked(to) {
			continue
		}
		worth := cellOfSpace * min(v.space(b, to), sight)
		if hungry {
			worth -= v.toFood(to, roundWalls)
		}
		if wary {
			worth += v.rivalsWorth(to)
		}
		if worth > most {
			best, most = d, worth
		}
	}
	return best
}

// toFood returns how far the nearest food is from p. On a level, roundWalls has that for every cell.
func (v *View) toFood(p game.Point, roundWalls []int) int {
	if roundWalls != nil {
		return min(roundWalls[v.index(p)], noFood)
	}
	nearest := noFood
	for _, food := range v.Food {
		nearest = min(nearest, p.Distance(food))
	}
	return nearest
}

// rivalsWorth returns what the other snakes make p worth.
func (v *View) rivalsWorth(p game.Point) (worth int) {
	for _, rival := range v.Rivals {
		switch distance := rival.Head.Distance(p); {
		case rival.Frozen > 0 && distance <= keepAway:
			worth += inTheWay
		case distance > 1:
		case rival.Length >= v.Own.Length:
			worth += headOnRisk
		default:
			worth += headOnWin
		}
	}
	return worth
}

// space counts the free cells that can be reached from the free cell p, up to searchLimit.
// Unlike a maze, it looks at no other cells and needs no memory.
func (v *View) space(b Board, p game.Point) int {
	var seen [2*searchLimit + 1]uint64 // a window of the board, with p in the middle
	fresh := func(q game.Point) bool {
		row, bit := &seen[q.Row-p.Row+searchLimit], uint64(1)<<(q.Col-p.Col+searchLimit)
		was := *row
		*row |= bit
		return was&bit == 0
	}
	found, n := [searchLimit + 3]game.Point{p}, 1 // the last cell to be explored may add 4
	fresh(p)
	for i := 0; i < n && n < searchLimit; i++ {
		for d := range game.Directions {
			if q := found[i].Step(d); fresh(q) && !b.Blocked(v.wrap(q)) {
				found[n] = q
				n++
			}
		}
	}
	return min(n, searchLimit)
}
