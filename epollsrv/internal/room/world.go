package room

import (
	"time"

	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// MaxWorldPlayers leaves some of a world's IDs for its bots.
const MaxWorldPlayers = 10_000

var worldFormat = format{minPlayers: 1, maxPlayers: maxSeriesPeople, rounds: 3, windowed: true}

// worldGame is the rules of one large board for everybody. Nothing that it does for one player may go through all the seats.
type worldGame struct {
	*shared
	world      *world.World
	bots       []worldBot
	surveyedAt time.Duration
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
	var crashed []*Seat
	for _, s := range r.step() {
		switch {
		case s.Placed: // so its snake has only just gone
			crashed = append(crashed, s)
		case s.Waiting() && s.member.ready:
			s.member.waitingSince = r.Now
			r.admit(s)
		case !s.Watching():
			r.spawnAndLook(s)
		}
	}
	r.finish(crashed) // only now, so that nobody crashes and spawns on one tick
	r.spawnBots()
	if r.Now-r.surveyedAt >= time.Second {
		r.surveyedAt = r.Now
		r.world.Survey()
	}
}

// step moves the snakes and the cameras, and returns the seats that have no snake on the board. Other loops may help with it.
func (r *worldGame) step() (snakeless []*Seat) {
	r.lobby.ForEach(len(r.Seats), func(i int) { r.beforeStep(r.Seats[i], 0) })
	r.world.Step(r.lobby.ForEach)
	lacksSnake := make([]bool, len(r.Seats))
	r.lobby.ForEach(len(r.Seats), func(i int) {
		if s := r.Seats[i]; s.Exit == nil {
			lacksSnake[i] = r.afterStep(s) || !s.Placed
			r.moveCamera(s)
		}
	})
	for i, lacks := range lacksSnake {
		if lacks {
			snakeless = append(snakeless, r.Seats[i])
		}
	}
	return snakeless
}

func (r *worldGame) spawnAndLook(s *Seat) {
	r.spawn(s)
	r.moveCamera(s)
}
