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

type arena struct {
	nextBot    time.Duration // none enters before this
	lastPerson time.Duration // the latest tick with a client playing
}

func (r *room) admitToArena(p wire.Player) *Seat {
	if taken, _ := r.census(); taken >= r.lobby.config.Bots {
		r.dismissBot()
	}
	s := r.seat(p, true)
	r.populate()
	return s
}

func (r *room) dismissBot() {
	if _, shortest := r.census(); shortest != nil {
		r.leaveArena(shortest)
	}
}

func (r *room) leaveArena(s *Seat) {
	r.vacate(s)
	r.game.Remove(s.player.Snake)
}

// census returns how many seats are taken, and the bot with the shortest snake.
func (r *room) census() (taken int, shortest *Seat) {
	for s := range r.players() {
		taken++
		if !s.client && (shortest == nil || s.Snake().Length < shortest.Snake().Length) {
			shortest = s
		}
	}
	return taken, shortest
}

// populate finds places for the players that have none, and only then for any bots that are due.
func (r *room) populate() {
	if r.people > 0 {
		r.arena.lastPerson = r.now
	}
	for s := range r.players() {
		if s.client && !r.place(s) && r.now-s.since >= giveWayAfter {
			r.dismissBot()
			r.arena.nextBot = r.now + respawnWait
		}
	}
	for taken, _ := r.census(); taken < r.lobby.config.Bots && r.now >= r.arena.nextBot; taken++ {
		r.seat(wire.Player{}, false)
	}
	for s := range r.players() {
		if !s.client {
			r.place(s)
		}
	}
}

// place reports whether s has a snake, or has now been given one.
func (r *room) place(s *Seat) bool {
	if !s.placed && r.game.Spawn(s.player.Snake) {
		r.startCountdown(s)
	}
	return s.placed
}

func (r *room) tickArena() {
	r.step()
	for s := range r.players() {
		if fate := s.Snake().Fate; s.placed && fate != game.Playing {
			r.vacate(s)
			r.arena.nextBot = r.now + respawnWait
			if fate == game.Won {
				r.close(wire.Goodbye{Reason: wire.Idle, Text: "a snake has filled the board"})
			}
		}
	}
	if r.closeIfEmpty() {
		return
	}
	r.populate()
	if r.now-r.arena.lastPerson >= emptyLimit {
		r.close(wire.Goodbye{Reason: wire.Idle, Text: "the players have left"})
	}
}
