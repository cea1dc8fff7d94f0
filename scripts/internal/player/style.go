package player

import (
	"math/rand/v2"

	"netsnake/game"
	"netsnake/game/bot"
)

// A Style is a way to steer.
type Style uint8

// The styles.
const (
	Roam Style = iota // turn on the last cell before a wall or a snake, and on one in six of the others
	Eat               // make for the food
	Idle              // press nothing, and so crash
)

// choose returns the way to go from the cell that the head is on.
func (s Style) choose(b board, dice *rand.Rand) game.Direction {
	v, ahead := bot.View{Own: game.Snake{Head: b.head.At, Heading: b.head.Heading}, Food: b.food}, b.head.At.Step(b.head.Heading)
	switch {
	case s == Idle, s == Roam && !b.Blocked(ahead) && dice.IntN(6) > 0:
		return b.head.Heading
	case s == Roam: // it turns to the side on which the middle is
		b.body, v.Food = append(b.body, ahead), []game.Point{{Row: b.rows / 2, Col: b.cols / 2}}
	}
	return bot.Casual{}.Steer(&b, v)
}
