package room

import (
	"math/rand/v2"
	"slices"
	"time"

	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/wire"
	"netsnake/wire/live"
)

const (
	// MaxWorldPlayers leaves some of a world's IDs for its bots.
	MaxWorldPlayers = 4000

	// Bots keep this many times as many snakes in a world as in an arena.
	worldBotsTimes = 4

	// sightSide is the side of the square in which a bot sees the food and the snakes.
	sightSide = 25
)

var worldFormat = format{minPlayers: 1, maxPlayers: maxSeriesPeople, rounds: 3, windowed: true}

// worldGame is the rules of one large board for everybody. Nothing that it does for one player may go through all the seats.
type worldGame struct {
	*shared
	world      *world.World
	bots       []worldBot
	surveyedAt time.Duration
}

// A worldBot is one of the server's bots. In a world those have no seat.
type worldBot struct {
	snakeID int
	aliveAt time.Duration // the latest tick on which it had a snake
}

// RivalNumber returns the number under which a client without the live stream sees a
// rival in a world. Its own snake is 0.
func RivalNumber(id int) int { return 1 + id%(game.ArenaSnakes-1) }

func (r *worldGame) newBoard(c game.Config, seed uint64) error {
	if r.world != nil {
		r.world.Clear()
		return nil
	}
	r.world = world.New(c.Rows, c.Cols, c.Delay, seed)
	r.Board = r.world
	return nil
}

// enter gives a player the ID that it keeps through all its lives.
func (r *worldGame) enter(s *Seat) {
	if !s.member.spectator {
		s.SnakeID = int16(r.world.Add(live.Label{Name: s.member.name, Bot: s.Bot}))
	}
	s.member.camera = r.newCamera(s)
}

func (r *worldGame) exit(s *Seat) {
	if !s.member.spectator {
		r.world.Free(int(s.SnakeID))
	}
}

func (r *worldGame) seat(s *Seat) { r.setNumber(s, 0) }

func (r *worldGame) arrange(s *Seat, isNew bool) {
	if isNew {
		r.Seats = append(r.Seats, s)
	}
	if s.member.spectator {
		r.moveCamera(s)
	}
}

// roster names only the viewer.
func (r *worldGame) roster(viewer *Seat) wire.Roster {
	roster := wire.Roster{Players: []wire.Player{}, Waiting: r.Phase == Gathering}
	if !viewer.Watching() {
		roster.Players = append(roster.Players, viewer.player())
	}
	return roster
}

func (r *worldGame) playerOf(id int) wire.Player {
	label := r.world.Snakes[id].Label
	return wire.Player{Snake: RivalNumber(id), Name: label.Name, Bot: label.Bot}
}

func (*worldGame) rated(*Seat) *store.Duel { return nil }

func (r *worldGame) dash(s *Seat) { r.world.Dash(int(s.SnakeID)) }

func (r *worldGame) story(s *Seat, result *wire.Result) {
	if feats := r.world.Snakes[s.SnakeID].Feats; s.Placed {
		result.Story = wire.Story{Meals: feats.Meals, Rivals: feats.Rivals, BestRank: feats.BestRank}
	}
}

func (*worldGame) worth(s game.Snake) int { return s.Score }

func (r *worldGame) hasVacancy() bool { return len(r.names) < MaxWorldPlayers }

func (r *worldGame) admit(s *Seat) {
	r.Phase = Running
	r.seat(s)
	r.spawnAndLook(s)
}

func (*worldGame) forfeit(*Seat) {}

func (r *worldGame) play() {
	r.steerBots()
	r.step()
	for _, s := range r.Seats {
		r.moveCamera(s)
	}

	// Those who crash on this tick are unseated after this, so nobody crashes and spawns on one tick.
	for s := range r.members() {
		if s.Waiting() && s.member.ready {
			s.member.waitingSince = r.Now
			r.admit(s)
		} else if !s.Watching() {
			r.spawnAndLook(s)
		}
	}
	r.finish(r.ended())
	r.spawnBots()
	if r.Now-r.surveyedAt >= time.Second {
		r.surveyedAt = r.Now
		r.world.Survey()
	}
}

func (r *worldGame) spawnAndLook(s *Seat) {
	if !s.Placed {
		r.spawn(s)
		r.moveCamera(s)
	}
}

func (r *worldGame) steerBots() {
	for i, b := range r.bots {
		snake := r.world.Alive(b.snakeID)
		if snake == nil {
			continue
		}
		r.bots[i].aliveAt = r.Now
		if snake.Frozen <= 1 {
			r.world.Turn(b.snakeID, SteerInWorld(r.world, b.snakeID, &r.botDice))
		}
	}
}

// spawnBots makes up the numbers. A bot that is no longer needed plays on until it crashes.
func (r *worldGame) spawnBots() {
	wanted := worldBotsTimes*r.lobby.config.Bots - len(r.names)
	for _, name := range botNames {
		hasName := func(b worldBot) bool { return r.world.Snakes[b.snakeID].Name == name }
		if len(r.bots) < wanted && !slices.ContainsFunc(r.bots, hasName) {
			id := r.world.Add(live.Label{Name: name, Bot: true})
			r.bots = append(r.bots, worldBot{snakeID: id, aliveAt: r.Now - respawnWait})
		}
	}
	for i, b := range slices.Backward(r.bots) {
		switch {
		case r.world.Alive(b.snakeID) != nil || r.Now-b.aliveAt < respawnWait:
		case len(r.bots) > wanted:
			r.world.Free(b.snakeID)
			r.bots = slices.Delete(r.bots, i, i+1)
		case r.world.Spawn(b.snakeID):
			r.world.Freeze(b.snakeID, r.ticksPerCount())
		}
	}
}

// SteerInWorld returns the way that a bot goes with the snake that has an ID.
func SteerInWorld(w *world.World, id int, dice *rand.PCG) game.Direction {
	const manySnakes, muchFood = 32, 128 // so much stays on the stack
	v := bot.View{Own: w.Snake(id), Rivals: make([]game.Snake, 0, manySnakes), Food: make([]game.Point, 0, muchFood)}
	seen := w.Window(v.Own.Head, sightSide, sightSide)
	home := w.Home()
	for food := range w.Food.In(seen) {
		if home.Holds(food) {
			v.Food = append(v.Food, food)
		}
	}
	if !home.Holds(v.Own.Head) { // or it would keep the board from shrinking
		v.Food = append(v.Food, home.Middle())
	}
	for _, other := range w.AppendSnakesIn(make([]int, 0, manySnakes), seen) {
		if other != id {
			v.Rivals = append(v.Rivals, w.Snake(other))
		}
	}
	return bot.Casual{Dice: dice}.Steer(w, v)
}
