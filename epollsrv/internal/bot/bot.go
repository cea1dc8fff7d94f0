// Package bot owns the server's bots: a game or a world goes in, and a direction comes out.
//
// A bot knows only what a frame would show. It is meant to be beaten: it sees a
// trap only when that is small, and now and then its mind wanders.
package bot

import (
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

// A board is a game or a world, as one snake sees it.
type board interface {
	Blocked(game.Point) bool

	// toFood returns how far the nearest food is from a cell beside the snake's head.
	toFood(game.Point) int

	// rivalsWorth returns what the other snakes make such a cell worth.
	rivalsWorth(game.Point) int
}

func bestWay[B board](b B, me game.Snake, random *rand.PCG) game.Direction {
	dice := rand.New(random)
	hungry, wary := dice.IntN(ignoreFoodOdds) != 0, dice.IntN(ignoreHeadsOdds) != 0

	best, most, found := me.Heading, 0, false
	for i := range game.Direction(4) {
		d := (me.Heading + i) % 4 // straight on wins a tie
		to := me.Head.Step(d)
		if b.Blocked(to) {
			continue
		}
		worth := cellOfSpace * space(b, to)
		if hungry {
			worth -= b.toFood(to)
		}
		if wary {
			worth += b.rivalsWorth(to)
		}
		if !found || worth > most {
			best, most, found = d, worth, true
		}
	}
	return best
}

// rivalWorth returns what one rival that is on the board makes p worth to a snake of some length.
func rivalWorth(rival game.Snake, p game.Point, length int) int {
	switch {
	case rival.Frozen > 0 && rival.Head.Distance(p) <= keepAway:
		return inTheWay
	case rival.Head.Distance(p) > 1:
		return 0
	case rival.Length >= length:
		return headOnRisk
	}
	return headOnWin
}

// space counts the free cells that can be reached from the free cell p, up to searchLimit.
func space[B board](b B, p game.Point) int {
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
		for d := range game.Direction(4) {
			if q := found[i].Step(d); fresh(q) && !b.Blocked(q) {
				found[n] = q
				n++
			}
		}
	}
	return min(n, searchLimit)
}
