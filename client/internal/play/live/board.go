package live

import (
	"slices"

	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// showBoard puts the predicted game in the model, and marks what is only a guess.
func (p *Protocol) showBoard() {
	if window, own := p.client.World(); window != nil {
		p.showWorld(window, own)
		return
	}
	g, confirmed, predicted := p.game, p.client.Confirmed(), p.client.Predicted()
	if confirmed == nil {
		return
	}
	var next model.Prediction
	next.Board, next.Goal = model.BoardOf(predicted), predicted.Goal() // the confirmed food, less what the prediction has eaten
	_, next.BonusTicks = predicted.Bonus()
	next.Delay, next.RoomTicks = g.Joined.Speed.Scale(predicted.Delay()), p.progress.roomTicks(predicted.Tick())
	next.MinDelay = g.Joined.Speed.Scale(predicted.MinDelay())
	for k := range confirmed.Snakes() {
		next.Snakes[k] = g.Room.Snakes[k]
		next.Snakes[k].Length = 0
		if confirmed.Snake(k).Fate.Crashed() { // it may have moved since it was last shown
			next.Snakes[k].Head = confirmed.Snake(k).Head
		}
		if k != p.client.Seat() && p.shows(k) {
			paintRival(&next.Update, confirmed, predicted, k)
		}
	}
	if own := p.client.Seat(); own >= 0 { // last, so that it lies over a rival that has since moved away
		next.Body = slices.Collect(predicted.Body(own))
		if len(next.Body) > 0 {
			next.Board.Lay(next.Body, own, model.Body, model.Head)
			next.Snakes[own], next.Score = model.SnakeOf(predicted.Snake(own)), predicted.Snake(own).Score
		}
		next.Own = next.Snakes[own]
		next.Moves = p.progress.moves(confirmed, predicted, own, g.Joined.Mode)
		next.Ate = p.progress.isNewMeal(confirmed.Tick(), predicted.Tick(), next.Score)
	}
	g.ApplyPrediction(next)
}

// shows reports whether snake k is to be seen. That of a duel's empty seat is not.
func (p *Protocol) shows(k int) bool {
	room := &p.game.Room
	return !room.Waiting || slices.ContainsFunc(room.Players, func(player wire.Player) bool { return player.Snake == k })
}

// paintRival puts snake k in u, if it is on the board. Only its place is guessed.
func paintRival(u *model.Update, confirmed, predicted *game.Game, k int) {
	known := slices.Collect(confirmed.Body(k))
	if len(known) == 0 {
		return
	}
	u.Board.LayRival(known, slices.Collect(predicted.Body(k)), k)
	u.Snakes[k] = model.SnakeOf(confirmed.Snake(k))
	u.Snakes[k].Head = predicted.Snake(k).Head
}
