package room

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"netsnake/epollsrv/internal/pace"
	"netsnake/epollsrv/internal/rival"
	"netsnake/game"
	"netsnake/wire"
)

var botNames = [game.ArenaSnakes]string{"Adder", "Boa", "Cobra", "Krait", "Mamba", "Viper"}

// A room is one shared game. It ticks steadily from the moment it opens, so its
// deadline never comes sooner than anyone in it has been told.
type room struct {
	lobby *Lobby
	name  string
	mode  wire.Mode
	seed  uint64
	game  *game.Game
	dice  rand.PCG // for the bots' choices

	seats      []*Seat // by snake; nil where there is nobody
	spectators []*Seat
	people     int // the seats that have a client

	now, deadline time.Duration

	duel  duel
	arena arena
}

// reset sets up the game as it is when the room opens.
func (r *room) reset() (err error) {
	if r.game, err = r.lobby.config.newGame(r.mode, r.seed); err != nil {
		return err
	}
	if r.seats == nil {
		r.seats = make([]*Seat, r.game.Snakes())
	}
	r.dice.Seed(r.seed, 1)
	r.duel = duel{}
	return nil
}

// players yields the seats that are taken. The caller may vacate them.
func (r *room) players() iter.Seq[*Seat] {
	return func(yield func(*Seat) bool) {
		for _, s := range r.seats {
			if s != nil && !yield(s) {
				return
			}
		}
	}
}

func (r *room) hasVacancy() bool {
	if r.mode == wire.Duel {
		return r.duel.stage == waiting
	}
	return r.people < len(r.seats)
}

func (r *room) admit(p wire.Player, now time.Duration) *Seat {
	r.now = now
	if r.mode == wire.Duel {
		return r.admitToDuel(p)
	}
	return r.admitToArena(p)
}

// seat takes the first seat that is free.
func (r *room) seat(p wire.Player, client bool) *Seat {
	p.Snake = slices.Index(r.seats, nil)
	if client {
		r.people++
	} else {
		p.Name, p.Bot = botNames[p.Snake], true
	}
	s := &Seat{room: r, player: p, client: client, since: r.now, news: News{Frame: true}}
	r.seats[p.Snake] = s
	r.announce(News{Roster: true})
	return s
}

func (r *room) addSpectator() *Seat {
	s := &Seat{room: r, player: wire.Player{Snake: spectator}, client: true, news: News{Frame: true}}
	r.spectators = append(r.spectators, s)
	r.announce(News{Roster: true})
	return s
}

// vacate ends a player's part, but leaves its snake alone.
func (r *room) vacate(s *Seat) {
	s.final, s.over = s.Snake(), true
	r.seats[s.player.Snake] = nil
	if s.client {
		r.people--
	}
	r.announce(News{Roster: true})
}

// leave is for a client that goes before its game is over.
func (r *room) leave(s *Seat) {
	switch {
	case s.Watching():
		s.over = true
		r.spectators = slices.DeleteFunc(r.spectators, func(other *Seat) bool { return other == s })
		r.announce(News{Roster: true})
	case r.mode == wire.Duel:
		r.leaveDuel(s)
	default:
		r.leaveArena(s)
	}
	r.closeIfEmpty()
}

func (r *room) closeIfEmpty() (closed bool) {
	closed = r.people+len(r.spectators) == 0
	if closed {
		r.close(wire.Goodbye{})
	}
	return closed
}

// close sends away whoever is left. It asks nothing of the game, which may be past trusting.
func (r *room) close(why wire.Goodbye) {
	for _, s := range slices.Concat(r.seats, r.spectators) {
		if s != nil && !s.over {
			s.over, s.goodbye = true, why
		}
	}
	clear(r.seats)
	r.people, r.spectators = 0, nil
	r.lobby.forget(r)
}

func (r *room) announce(n News) {
	for s := range r.players() {
		s.news.add(n)
	}
	for _, s := range r.spectators {
		s.news.add(n)
	}
}

func (r *room) tick(now time.Duration) {
	r.now, r.deadline = now, pace.Next(r.deadline, now, r.game.Delay())
	if r.mode == wire.Duel {
		r.tickDuel()
	} else {
		r.tickArena()
	}
	r.dismissLongWaits()
}

// dismissLongWaits sends away the players whose game has not started in time.
func (r *room) dismissLongWaits() {
	for s := range r.players() {
		if !s.started && r.now-s.since >= wire.MaxPause {
			s.goodbye = wire.Goodbye{Reason: wire.Idle, Text: fmt.Sprintf("the game did not start within %.0f minutes", wire.MaxPause.Minutes())}
			r.leave(s)
		}
	}
}

// step moves the snakes, and gives everybody a frame.
func (r *room) step() {
	for s := range r.players() {
		if snake := s.Snake(); !s.client && snake.Fate == game.Playing && snake.Held == 0 {
			r.game.Turn(s.player.Snake, rival.Steer(r.game, s.player.Snake, &r.dice))
		}
	}
	r.game.Step()
	r.announce(News{Frame: true})

	for s := range r.players() {
		snake := s.Snake()
		s.started = s.placed && snake.Held == 0
		s.news.Ate = s.news.Ate || snake.Ate
		s.countDown()
		if snake.Fate == game.HitRival || snake.Fate == game.HeadOn {
			s.killer = r.seats[snake.Killer].player
		}
	}
}

// beat is how many ticks each number of a countdown lasts.
func (r *room) beat() int { return int((pace.BeatTime + r.game.Delay() - 1) / r.game.Delay()) }

// startCountdown is for a snake that is on the board.
func (r *room) startCountdown(s *Seat) {
	r.game.Hold(s.player.Snake, pace.Beats*r.beat()-1)
	s.placed, s.since = true, r.now
	s.countDown()
}

func (r *room) roster() wire.Roster {
	roster := wire.Roster{Players: []wire.Player{}, Spectators: len(r.spectators)}
	for s := range r.players() {
		roster.Players = append(roster.Players, s.player)
	}
	if r.mode == wire.Duel {
		roster.Waiting, roster.Clock = r.duel.stage == waiting, int(r.duelClock().Milliseconds())
	}
	return roster
}
