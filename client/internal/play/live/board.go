package live

import (
	"slices"

	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// showBoard puts the predicted snake and the confirmed rivals in the model.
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
	next.Delay, next.RoomTicks = g.Joined.Speed.Scale(predicted.Delay()), p.progress.roomTicks(confirmed.Tick())
	next.MinDelay = g.Joined.Speed.Scale(predicted.MinDelay())
	next.Lag = predicted.Tick() - confirmed.Tick()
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
			paint(&next.Update, confirmed, k, model.Rival, model.RivalHead)
		}
	}
	if own := p.client.Seat(); own >= 0 { // last, so that it lies over a rival that has since moved away
		next.Body = paint(&next.Update, predicted, own, model.Body, model.Head)
		next.Own = next.Snakes[own]
		if len(next.Body) > 0 {
			next.Score = predicted.Snake(own).Score
		}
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

// paint puts snake k of a game in u, if it is on the board, and returns its cells.
func paint(u *model.Update, from *game.Game, k int, body, head model.Tile) []game.Point {
	cells := slices.Collect(from.Body(k))
	if len(cells) == 0 {
		return nil
	}
	u.Board.Lay(cells, k, body, head)
	snake := from.Snake(k)
	u.Snakes[k] = model.Snake{Head: snake.Head, Heading: snake.Heading, Length: snake.Length}
	return cells
}
