package room

import (
	"slices"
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
)

// ArenaState is the part of a room that only an arena uses.
type ArenaState struct {
	NextBot time.Duration // none enters before this
}

// An arena is up to six snakes, which come and go. Bots make up the numbers.
type arena struct{}

func (arena) newGame(r *Room, c game.Config, seed uint64) (err error) {
	r.Game, err = game.NewArena(c, seed)
	return err
}

func (arena) hasVacancy(r *Room) bool { return r.seated() < game.ArenaSnakes }

func (arena) admit(r *Room, s *Seat) {
	if r.playersWithBots() >= r.lobby.config.Bots {
		r.dismissBot()
	}
	r.Phase = Running
	r.addPlayer(s)
	r.populate()
}

func (arena) leave(r *Room, s *Seat) { r.Game.Remove(int(s.Number)) }

func (arena) tick(r *Room) bool {
	r.step()
	done := r.ended()
	filled := slices.ContainsFunc(done, func(s *Seat) bool { return s.Snake().Fate == game.Won })
	if r.finish(done); len(done) > 0 {
		r.Shared.Arena.NextBot = r.Now + respawnWait
	}
	if filled {
		r.Close(wire.Goodbye{Reason: wire.Idle, Text: "a snake has filled the board"})
	}
	if !r.closeIfEmpty() {
		r.populate()
		r.closeIfDeserted()
	}
	return true
}

func (r *Room) playersWithBots() (n int) {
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
	for s := range r.players() {
		if s.Session != NoSession && !r.spawn(s) && r.Now-s.Member.WaitingSince >= giveWayAfter {
			r.dismissBot()
			state.NextBot = r.Now + respawnWait
		}
	}
	for r.Now >= state.NextBot && r.playersWithBots() < r.lobby.config.Bots {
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
