package live

import (
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// progress works out what has happened between two looks at a game. The prediction and
// the confirmed game move at different moments, and a correction can take a move or a meal back.
type progress struct {
	roomTick  int  // the predicted tick at the last look
	startTick int  // the last on which the player's snake stands still
	entered   bool // that snake has been seen on the board
	endTick   int  // the one on which it crashed and left the board, or 0

	mealScore int // the score after the latest meal that has been reported
	mealTick  int // the predicted tick at that time

	confirmed model.Snake // in a world: the player's snake, when the server last had it
}

// roomTicks returns how many ticks the prediction has moved on since the last call.
func (p *progress) roomTicks(predictedTick int) int {
	ticks := max(predictedTick-p.roomTick, 0)
	p.roomTick = predictedTick
	return ticks
}

// moves returns how many moves the player's snake has made in the prediction. A fatal one does not count.
func (p *progress) moves(confirmed, predicted *game.Game, own int, mode wire.Mode) int {
	snake := confirmed.Snake(own)
	crashed := snake.Fate.Crashed() && !onBoard(confirmed, own)

	// The update that has the crash can also have the next player's snake, under the same number. Its
	// countdown ends later than this one's did. Only the last tick of a countdown can be drawn out.
	replaced := mode == wire.Arena && snake.Frozen > 1 && confirmed.Tick()+snake.Frozen-1 > p.startTick
	if p.endTick == 0 && p.entered && (crashed || replaced) {
		p.endTick = confirmed.Tick()
	}
	if p.endTick > 0 { // a new snake comes with a new progress
		return max(p.endTick-p.startTick-1, 0)
	}
	if snake.Frozen > 0 {
		p.startTick = confirmed.Tick() + snake.Frozen - 1
	}
	switch moves := predicted.Tick() - p.startTick; {
	case onBoard(predicted, own) && predicted.Snake(own).Fate.Crashed():
		return max(moves-1, 0)
	case onBoard(predicted, own):
		p.entered = true
		return max(moves, 0)
	}
	p.startTick, p.entered = confirmed.Tick(), false // it has yet to enter
	return 0
}

func onBoard(g *game.Game, k int) bool {
	for range g.Body(k) {
		return true
	}
	return false
}

// isNewMeal reports whether score, which is the prediction's, or in a world its length, shows a meal that has not been
// reported. One that a correction takes back stays reported until the server has passed its
// tick, since the prediction may yet make it again.
func (p *progress) isNewMeal(confirmedTick, predictedTick, score int) bool {
	if score > p.mealScore {
		p.mealScore, p.mealTick = score, predictedTick
		return true
	}
	if confirmedTick >= p.mealTick {
		p.mealScore = score
	}
	return false
}
