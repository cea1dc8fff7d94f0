package room

import (
	"slices"
	"time"

	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/wire/live"
)

const (
	// Bots keep this many times as many snakes in a world as in an arena.
	worldBotsTimes = 4

	// sightSide is the side of the square in which a bot sees the food and the snakes.
	sightSide = 25

	// So near to a person's head a bot forgets the food, and goes straight on if it can. That is
	// what a distant client draws, so its player's snake has to stand less often.
	steadyWithin = 4
)

// A worldBot is one of the server's bots. In a world those have no seat.
type worldBot struct {
	snakeID int
	aliveAt time.Duration // the latest tick on which it had a snake
}

// temperOf deals the tempers out in turn, so that even a few bots have them all.
func temperOf(name string) bot.Temper {
	return bot.Temper(slices.Index(botNames[:], name)) % bot.Tempers
}

func (r *worldGame) steerBots() {
	for i, b := range r.bots {
		snake := r.world.Alive(b.snakeID)
		if snake == nil {
			continue
		}
		r.bots[i].aliveAt = r.Now
		if snake.Frozen > 1 {
			continue
		}
		d, dash := MoveInWorld(r.world, b.snakeID, r.botPlayer(temperOf(snake.Name)))
		r.world.Turn(b.snakeID, d)
		if dash {
			r.world.Dash(b.snakeID)
		}
	}
}

// spawnBots makes up the numbers. In a public world, a bot that is no longer needed plays on until it crashes.
func (r *worldGame) spawnBots() {
	wanted := r.snakesWanted(worldBotsTimes*r.lobby.config.Bots) - len(r.names)
	for _, name := range botNames {
		hasName := func(b worldBot) bool { return r.world.Snakes[b.snakeID].Name == name }
		if len(r.bots) < wanted && !slices.ContainsFunc(r.bots, hasName) {
			id := r.world.Add(live.Label{Name: name, Bot: true})
			r.bots = append(r.bots, worldBot{snakeID: id, aliveAt: r.Now - respawnWait})
		}
	}
	for i, b := range slices.Backward(r.bots) {
		switch isDue := r.world.Alive(b.snakeID) == nil && r.Now-b.aliveAt >= respawnWait; {
		case len(r.bots) > wanted && (isDue || r.roomName != ""):
			r.world.Free(b.snakeID)
			r.bots = slices.Delete(r.bots, i, i+1)
		case isDue && r.world.Spawn(b.snakeID):
			r.world.Freeze(b.snakeID, r.ticksPerCount())
		}
	}
}

// MoveInWorld returns the move that a bot makes with the snake that has an ID.
func MoveInWorld(w *world.World, id int, player bot.Player) (d game.Direction, dash bool) {
	const manySnakes, muchFood = 32, 128 // so much stays on the stack
	v := bot.View{Own: w.Snake(id), Rivals: make([]game.Snake, 0, manySnakes), Food: make([]game.Point, 0, muchFood), World: true}
	seen := w.Window(v.Own.Head, sightSide, sightSide)
	home := w.Home()
	for food := range w.Food.In(seen) {
		if home.Holds(food) {
			v.Food = append(v.Food, food)
		}
	}
	for _, other := range w.AppendSnakesIn(make([]uint16, 0, manySnakes), seen) {
		if int(other) == id {
			continue
		}
		rival := &w.Snakes[other]
		v.Rivals = append(v.Rivals, rival.Snake)
		if !rival.Bot && rival.Head.Distance(v.Own.Head) <= steadyWithin {
			v.Food = v.Food[:0]
		}
	}
	if !home.Holds(v.Own.Head) { // or it would keep the board from shrinking
		v.Food, player.Temper = append(v.Food, home.Middle()), bot.Grazer
	}
	return player.Move(w, v)
}
