package bot

import (
	"math"

	"netsnake/client/internal/shape"
	"netsnake/game"
)

// Contend returns the way to go among rivals, where no tour stays clear. It wants
// room first, then to keep away from their heads, and then the nearest food.
func Contend(b shape.Board, heading game.Direction) game.Direction {
	best, most := heading, math.MinInt
	for d := game.Up; d <= game.Right; d++ {
		to := b.Head.Step(d)
		if !b.Free(to) {
			continue
		}
		far := b.Rows + b.Cols
		food, risk := far, 0
		for i, tile := range b.Tiles {
			if tile == shape.Food {
				food = min(food, to.Distance(b.Point(i)))
			} else if tile == shape.RivalHead && to.Distance(b.Point(i)) == 1 {
				risk = b.Length
			}
		}
		room := min(reachable(b, to), 2*b.Length)
		if worth := far*(room-risk) - food; worth > most {
			best, most = d, worth
		}
	}
	return best
}
