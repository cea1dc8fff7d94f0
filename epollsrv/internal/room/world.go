package room

import (
	"slices"
	"time"

	"netsnake/epollsrv/internal/bot"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/wire/live"
)

const (
	// MaxWorldPlayers leaves some of a world's IDs for its bots.
	MaxWorldPlayers = 4000

	// Bots keep this many times as many snakes in a world as in an arena.
	worldBotsTimes = 4
)

// WorldState is the part of a room that only a world has.
type WorldState struct {
	Board      *world.World
	Bots       []WorldBot
	SurveyedAt time.Duration
}

// A WorldBot is one of the server's bots. In a world those have no seat.
type WorldBot struct {
	SnakeID int
	Name    string
	AliveAt time.Duration // the latest tick on which it had a snake
}

// World returns the board of a room whose Game is nil.
func (r *Room) World() *world.World { return r.Shared.World.Board }

// RivalNumber returns the number under which a client without the live stream sees a
// rival in a world. Its own snake is 0.
func RivalNumber(id int) int { return 1 + id%(game.ArenaSnakes-1) }

// worldMode is one large board for everybody. Nothing that it does for one player may go through all the seats.
type worldMode struct{}

func (worldMode) newGame(r *Room, c game.Config, seed uint64) error {
	if r.Shared.World == nil {
		r.Shared.World = &WorldState{Board: world.New(c.Rows, c.Cols, seed)}
	} else {
		r.World().Clear()
	}
	return nil
}

func (worldMode) hasVacancy(r *Room) bool { return len(r.Shared.Names) < MaxWorldPlayers }

func (worldMode) admit(r *Room, s *Seat) {
	r.Phase = Running
	r.addPlayer(s)
	r.spawnInWorld(s)
}

func (worldMode) leave(*Room, *Seat) {}

func (m worldMode) tick(r *Room) bool {
	state := r.Shared.World
	for s := range r.players() {
		if s.Stamps != nil {
			s.playStampedTurn()
		}
	}
	r.steerWorldBots()
	state.Board.Step()
	r.noteStep()
	for _, s := range r.Seats {
		r.moveCamera(s)
	}

	// Those who crash on this tick are benched after this, so nobody crashes and spawns on one tick.
	for s := range r.members() {
		if s.Benched() && s.Member.Ready {
			s.Member.WaitingSince = r.Now
			m.admit(r, s)
		} else if !s.Watching() {
			r.spawnInWorld(s)
		}
	}
	if r.finish(r.ended()); r.closeIfEmpty() {
		return true
	}
	r.spawnWorldBots()
	if r.Now-state.SurveyedAt >= time.Second {
		state.SurveyedAt = r.Now
		state.Board.Survey()
	}
	r.closeIfDeserted()
	return true
}

// enterWorld gives a member the ID that it keeps through all its lives.
func (r *Room) enterWorld(s *Seat) {
	s.Member.SnakeID = r.World().Add(live.Label{Name: s.Member.ShownName, Bot: s.Bot})
	r.openCamera(s)
}

func (r *Room) spawnInWorld(s *Seat) {
	if s.Placed {
		return
	}
	if r.World().Spawn(s.Member.SnakeID, r.countdownTicks()) {
		r.markPlaced(s)
	}
	r.moveCamera(s)
}

func (r *Room) steerWorldBots() {
	state := r.Shared.World
	for i, b := range state.Bots {
		if snake := state.Board.Alive(b.SnakeID); snake != nil {
			if state.Bots[i].AliveAt = r.Now; snake.Held <= 1 {
				state.Board.Turn(b.SnakeID, bot.SteerInWorld(state.Board, b.SnakeID, &r.Shared.BotDice))
			}
		}
	}
}

// spawnWorldBots makes up the numbers. A bot that is no longer needed plays on until it crashes.
func (r *Room) spawnWorldBots() {
	state, wanted := r.Shared.World, worldBotsTimes*r.lobby.config.Bots-len(r.Shared.Names)
	for _, name := range botNames {
		if len(state.Bots) < wanted && !slices.ContainsFunc(state.Bots, func(b WorldBot) bool { return b.Name == name }) {
			id := state.Board.Add(live.Label{Name: name, Bot: true})
			state.Bots = append(state.Bots, WorldBot{SnakeID: id, Name: name, AliveAt: r.Now - respawnWait})
		}
	}
	for i, b := range slices.Backward(state.Bots) {
		switch {
		case state.Board.Alive(b.SnakeID) != nil || r.Now-b.AliveAt < respawnWait:
		case len(state.Bots) > wanted:
			state.Board.Remove(b.SnakeID)
			state.Bots = slices.Delete(state.Bots, i, i+1)
		default:
			state.Board.Spawn(b.SnakeID, r.ticksPerCount())
		}
	}
}
