package classic

import (
	"netsnake/client/internal/play/model"
	"netsnake/game"
)

// ignoredLimit is how many ignored turns make it likely that the server wants other key codes.
const ignoredLimit = 3

// ignoredTurns counts the turns that a moving snake has not taken. It counts by direction,
// since a server may share only some of our codes.
type ignoredTurns struct {
	counts [4]int
	taken  [4]bool // the snake has turned this way, however late, so that code is right

	countable bool // the head has moved in every frame since the pending turn was sent
}

// observe takes the snake as it was, and as a new frame shows it.
func (t *ignoredTurns) observe(before, after model.Snake) {
	t.countable = t.countable && before.Head != after.Head
	if before.Heading != after.Heading {
		t.taken[after.Heading] = true
	}
}

// start says that a turn has been sent.
func (t *ignoredTurns) start() { t.countable = true }

// settle says that the wait for a turn is over, with the snake heading this way.
func (t *ignoredTurns) settle(turn, heading game.Direction) {
	if turn != heading && t.countable {
		t.counts[turn]++
	}
}

// suspect reports whether the codes seem wrong. A snake that cannot turn dies soon, so
// once the game is over one ignored turn is enough, if none was ever taken.
func (t *ignoredTurns) suspect(over bool) bool {
	total := 0
	for d, count := range t.counts {
		if !t.taken[d] {
			total += count
		}
	}
	return total >= ignoredLimit || over && total > 0 && t.taken == [4]bool{}
}
