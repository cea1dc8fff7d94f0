package player

import (
	"math/rand/v2"

	"netsnake/game"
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
func (s Style) choose(b *board) game.Direction {
	ahead := b.head.Heading
	left, right := (ahead+1)%4, (ahead+3)%4
	if s == Eat && len(b.food) > 0 {
		for _, d := range []game.Direction{ahead, left, right} {
			if food := b.food[0]; b.room(d) > 0 && b.head.At.Step(d).Distance(food) < b.head.At.Distance(food) {
				return d
			}
		}
	}
	switch {
	case s == Idle, b.room(ahead) > 0 && rand.N(6) > 0, b.room(left)+b.room(right) == 0:
		return ahead
	case b.room(left) > b.room(right):
		return left
	}
	return right
}
