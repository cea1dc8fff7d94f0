package room

import (
	"time"

	"netsnake/game"
	"netsnake/wire"
)

const (
	// respawnWait follows a death. It lets a player who comes straight back have
	// the seat before a bot does.
	respawnWait = 2 * time.Second

	// giveWayAfter is how long a player may lack a place on a crowded board before bots make room.
	giveWayAfter = time.Second

	// emptyLimit is how long spectators may wait for a player to come back.
	emptyLimit = 30 * time.Second
)

// ArenaState is the part of a room that only an arena uses.
type ArenaState struct {
	NextBot    time.Duration // none enters before this
	LastPerson time.Duration // the latest tick with a client playing
}

// An arena is up to six snakes, which come and go. Bots make up the numbers.
type arena struct{}

func (arena) newGame(c game.Config, seed uint64) (*game.Game, error) { return game.NewArena(c, seed) }

func (arena) hasVacancy(r *Room) bool { return r.people() < game.ArenaSnakes }

func (arena) admit(r *Room, s *Seat) {
	if r.seatsTaken() >= r.lobby.config.Bots {
		r.dismissBot()
	}
	r.Phase = Running
	r.addPlayer(s)
	r.populate()
}

func (arena) leave(r *Room, s *Seat) { r.Game.Remove(int(s.Number)) }

func (arena) tick(r *Room) bool {
	state := &r.Shared.Arena
	r.step()
	for s := range r.players() {
		if fate := s.Snake().Fate; s.Placed && fate != game.Playing {
			r.vacate(s)
			state.NextBot = r.Now + respawnWait
			if fate == game.Won {
				r.Close(wire.Goodbye{Reason: wire.Idle, Text: "a snake has filled the board"})
			}
		}
	}
	if r.closeIfEmpty() {
		return true
	}
	r.populate()
	if r.Now-state.LastPerson >= emptyLimit {
		r.Close(wire.Goodbye{Reason: wire.Idle, Text: "the players have left"})
	}
	return true
}

func (r *Room) seatsTaken() (n int) {
	for range r.players() {
		n++
	}
	return n
}

// dismissBot removes the bot with the shortest snake, if there is a bot.
func (r *Room) dismissBot() {
	var shortest *Seat
	for s := range r.players() {
		if s.Session == NoSession && (shortest == nil || s.Snake().Length < shortest.Snake().Length) {
			shortest = s
		}
	}
	if shortest != nil {
		r.vacate(shortest)
		r.Game.Remove(int(shortest.Number))
	}
}

// populate spawns the snakes of the players that have none, and only then those of any bots that are due.
func (r *Room) populate() {
	state := &r.Shared.Arena
	if r.people() > 0 {
		state.LastPerson = r.Now
	}
	for s := range r.players() {
		if s.Session != NoSession && !r.spawn(s) && r.Now-s.Member.WaitingSince >= giveWayAfter {
			r.dismissBot()
			state.NextBot = r.Now + respawnWait
		}
	}
	for r.Now >= state.NextBot && r.seatsTaken() < r.lobby.config.Bots {
		r.addBot()
	}
	for s := range r.players() {
		if s.Session == NoSession {
			r.spawn(s)
		}
	}
}

// spawn reports whether s has a snake, or has now been given one.
func (r *Room) spawn(s *Seat) bool {
	if !s.Placed && r.Game.Spawn(int(s.Number)) {
		r.holdForCountdown(s)
	}
	return s.Placed
}
