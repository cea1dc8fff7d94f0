package bot

import (
	"math"

	"netsnake/client/internal/model"
	"netsnake/game"
)

// SteerAmongRivals returns the way to go among rivals, where no tour stays clear.
// It wants room first, then to keep away from their heads, and then the nearest food.
// The rivals are shown as they were lag moves ago, so their heads may be that much nearer.
func SteerAmongRivals(b model.Board, s model.Snake, lag int) game.Direction {
	best, most := s.Heading, math.MinInt
	for d := game.Up; d <= game.Right; d++ {
		to := s.Head.Step(d)
		if !b.Free(to) {
			continue
		}
		far := b.Rows + b.Cols
		food, risk := far, 0
		for i, tile := range b.Tiles {
			if tile == model.Food {
				food = min(food, to.Distance(b.Point(i)))
			} else if tile == model.RivalHead && to.Distance(b.Point(i)) <= 1+lag {
				risk = max(risk, s.Length/to.Distance(b.Point(i)))
			}
		}
		room := min(reachable(b, to), 2*s.Length)
		if value := far*(room-risk) - food; value > most {
			best, most = d, value
		}
	}
	return best
}
