package bot

import (
	"math"
	"slices"

	"netsnake/client/internal/model"
	"netsnake/game"
)

const unreached = math.MaxInt / 2

// SteerInWorld returns the way to go in a crowd, where a rival may close any gap. It counts
// as its own only the cells that it can reach before any rival, and goes for the nearest food
// among those. The rivals are shown as they were lag moves ago.
func SteerInWorld(b model.Board, s model.Snake, lag int) game.Direction {
	var heads []game.Point
	for i, tile := range b.Tiles {
		if tile == model.RivalHead {
			heads = append(heads, b.Point(i))
		}
	}
	theirs := distances(b, heads)

	best, most := s.Heading, []int(nil)
	for turn := range game.Direction(4) {
		d := (s.Heading + turn) % 4 // straight on wins a tie
		to := s.Head.Step(d)
		if !b.Free(to) {
			continue
		}
		room, safe, food := 0, 0, unreached
		for i, steps := range distances(b, []game.Point{to}) {
			if steps == unreached {
				continue
			}
			room++
			if steps+1+lag < theirs[i] {
				safe++
			} else {
				steps += len(b.Tiles) // contested food is only for want of any other
			}
			if b.Tiles[i] == model.Food {
				food = min(food, steps)
			}
		}
		clearance := min(theirs[b.Index(to)], 2+lag)
		value := []int{min(room, s.Length/2), clearance, min(safe, s.Length+20), min(room, 2*s.Length), -food}
		if slices.Compare(value, most) > 0 {
			best, most = d, value
		}
	}
	return best
}

// distances returns how many steps over free cells each cell is from the nearest of some starts.
func distances(b model.Board, starts []game.Point) []int {
	steps := slices.Repeat([]int{unreached}, len(b.Tiles))
	for _, at := range starts {
		steps[b.Index(at)] = 0
	}
	queue := append(make([]game.Point, 0, len(b.Tiles)), starts...)
	for n := 0; n < len(queue); n++ {
		for d := game.Up; d <= game.Right; d++ {
			if to := queue[n].Step(d); b.Free(to) && steps[b.Index(to)] == unreached {
				steps[b.Index(to)], queue = steps[b.Index(queue[n])]+1, append(queue, to)
			}
		}
	}
	return steps
}
