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

var arenaFormat = format{minPlayers: 1, maxPlayers: game.ArenaSnakes, rounds: 3}

// An arena is up to six snakes, which come and go. Bots make up the numbers.
type arena struct {
	smallGame
	nextBot time.Duration // none enters before this
}

func (r *arena) newBoard(c game.Config, seed uint64) (err error) {
	r.nextBot = 0
	r.Board, err = game.NewArena(r.keepTerrain(c), seed)
	return err
}

func (r *arena) hasVacancy() bool { return r.seated() < game.ArenaSnakes }

func (r *arena) admit(s *Seat) {
	if r.playersWithBots() >= r.wanted() {
		r.dismissBot()
	}
	r.Phase = Running
	r.seat(s)
	r.populate()
}

func (r *arena) forfeit(s *Seat) { r.Board.Remove(int(s.SnakeID)) }

func (r *arena) play() {
	done := r.step()
	filled := slices.ContainsFunc(done, func(s *Seat) bool { return s.Snake().Fate == game.Won })
	r.finish(done)
	if len(done) > 0 {
		r.nextBot = r.Now + respawnWait
	}
	if filled {
		r.Close(wire.Goodbye{Reason: wire.Idle, Text: "a snake has filled the board"})
	}
	if !r.closeIfEmpty() {
		r.populate()
	}
}

func (r *arena) wanted() int { return min(r.snakesWanted(r.lobby.config.Bots), game.ArenaSnakes) }

// botsWanted leaves a seat for each person in a named room, even one who is between lives.
func (r *arena) botsWanted() int {
	people := r.seated()
	if r.roomName != "" {
		people, _ = r.population()
	}
	return max(r.wanted()-people, 0)
}

func (r *arena) playersWithBots() (n int) {
	for range r.players() {
		n++
	}
	return n
}

// populate spawns the snakes of the players that have none, and only then those of any bots that are due.
func (r *arena) populate() {
	for s := range r.players() {
		if s.Session != NoSession && !r.spawn(s) && r.Now-s.member.waitingSince >= giveWayAfter {
			r.dismissBot()
			r.nextBot = r.Now + respawnWait
		}
	}
	for r.roomName != "" && r.playersWithBots()-r.seated() > r.botsWanted() {
		r.dismissBot()
	}
	for r.Now >= r.nextBot && r.playersWithBots()-r.seated() < r.botsWanted() {
		r.addBot()
	}
	for s := range r.players() {
		if s.Session == NoSession {
			r.spawn(s)
		}
	}
}
