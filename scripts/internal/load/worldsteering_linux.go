package load

import (
	"math"
	"math/bits"

	"netsnake/game"
	"netsnake/wire/live"
)

const (
	// sight is how far from its head a player in the world looks for a way out.
	sight = 7

	// What a move is worth, against 1 for each step nearer to food.
	cellOfSpace, besideAHead = 100, -1000

	// enoughSpace is how many free cells make a way safe.
	enoughSpace = 30
)

// A patch has a bit for each cell within sight of a head.
type patch [2*sight + 1]uint16

// worldSteering goes for food, and keeps out of pockets and away from heads. It must be
// cheap: thousands run on the cores of the server that is being measured.
type worldSteering struct{ food game.Point }

func (s *worldSteering) choose(w *live.Window, own live.Prediction) game.Direction {
	head := own.Head()
	if !w.Food[s.food] || s.food == head {
		s.food = nearestFood(w, head)
	}
	free, risky := survey(w, own)
	best, most := own.Heading, math.MinInt
	for _, d := range [...]game.Direction{own.Heading, (own.Heading + 1) % 4, (own.Heading + 3) % 4} {
		at := game.Point{Row: sight, Col: sight}.Step(d)
		worth := cellOfSpace*free.space(at) - head.Step(d).Distance(s.food)
		if risky[at.Row]>>at.Col&1 != 0 {
			worth += besideAHead
		}
		if worth > most {
			best, most = d, worth
		}
	}
	return best
}

func nearestFood(w *live.Window, head game.Point) (nearest game.Point) {
	least := math.MaxInt
	for food := range w.Food {
		if distance := food.Distance(head); distance > 0 && distance < least {
			nearest, least = food, distance
		}
	}
	return nearest
}

// survey returns the cells near the head that are free, and those that a rival may enter next.
func survey(w *live.Window, own live.Prediction) (free, risky patch) {
	corner := game.Point{Row: own.Head().Row - sight, Col: own.Head().Col - sight}
	var taken patch
	mark := func(cells *patch, p game.Point) {
		if row, col := uint(p.Row-corner.Row), uint(p.Col-corner.Col); row <= 2*sight && col <= 2*sight {
			cells[row] |= 1 << col
		}
	}
	for _, p := range own.Body {
		mark(&taken, p)
	}
	for i := range w.Snakes {
		rival := &w.Snakes[i]
		if rival.ID == own.ID || rival.Head().Distance(own.Head()) > len(rival.Body)+2*sight {
			continue
		}
		for _, p := range rival.Body {
			mark(&taken, p)
		}
		for d := range game.Direction(4) {
			mark(&risky, rival.Head().Step(d))
		}
	}
	onBoard := uint16(1<<min(w.Cols-corner.Col, len(free))-1) &^ (1<<max(-corner.Col, 0) - 1)
	for row := max(-corner.Row, 0); row < min(w.Rows-corner.Row, len(free)); row++ {
		free[row] = onBoard &^ taken[row]
	}
	return free, risky
}

// space counts the cells that can be reached from a cell, up to enoughSpace.
func (free *patch) space(from game.Point) (cells int) {
	var reached patch
	reached[from.Row] = free[from.Row] & (1 << from.Col)
	for before := -1; cells > before && cells < enoughSpace; {
		before, cells = cells, 0
		for row := range reached {
			beside := reached[max(row-1, 0)] | reached[min(row+1, len(reached)-1)] | reached[row]<<1 | reached[row]>>1
			reached[row] |= beside & free[row]
			cells += bits.OnesCount16(reached[row])
		}
	}
	return min(cells, enoughSpace)
}
