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
	next.Board = model.NewBoard(confirmed.Size())
	next.Delay, next.RoomTicks = g.Joined.Speed.Scale(predicted.Delay()), p.progress.roomTicks(predicted.Tick())
	next.MinDelay = g.Joined.Speed.Scale(predicted.MinDelay())
	for at := range predicted.Food() { // the confirmed food, less what the prediction has eaten
		next.Board.Tiles[next.Board.Index(at)] = model.Food
	}
	paintLevel(&next, predicted)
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
			next.Snakes[own], next.Score = snakeOf(predicted.Snake(own)), predicted.Snake(own).Score
		}
		next.Own = next.Snakes[own]
		next.Moves = p.progress.moves(confirmed, predicted, own, g.Joined.Mode)
		next.Ate = p.progress.isNewMeal(confirmed.Tick(), predicted.Tick(), next.Score)
	}
	g.ApplyPrediction(next)
}

// paintLevel adds the walls, the goal and the bonus, if the game has a level.
func paintLevel(next *model.Prediction, from *game.Game) {
	b, terrain := &next.Board, from.Terrain()
	if terrain == nil {
		return
	}
	b.HasLevel, b.Wraps, b.Terrain = true, true, terrain
	next.Goal = from.Goal()
	for i := range b.Tiles {
		if terrain.Wall(b.Point(i)) {
			b.Tiles[i] = model.Wall
		}
	}
	if at, ticks := from.Bonus(); ticks > 0 {
		b.Tiles[b.Index(at)], next.BonusTicks = model.Bonus, ticks
	}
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
	u.Snakes[k] = snakeOf(confirmed.Snake(k))
	u.Snakes[k].Head = predicted.Snake(k).Head
}

func snakeOf(s game.Snake) model.Snake {
	return model.Snake{Head: s.Head, Heading: s.Heading, Length: s.Length, Stands: s.Standing > 0}
}
