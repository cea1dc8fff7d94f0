package room

import (
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// emptyLimit is how long spectators may wait for a player to come back.
const emptyLimit = 30 * time.Second

// exitOf describes how things stand for a seat that has no Exit yet.
func (r *Room) exitOf(s *Seat) *Exit {
	exit := &Exit{Snake: s.Snake(), Cause: s.cause(), Watched: s.Watching()}
	if r.Shared != nil {
		exit.Verdict, exit.Seed, exit.Rated = r.Shared.Duel.Verdict, r.Shared.Seed, r.ratedResult(s)
	}
	switch {
	case exit.Cause != wire.HitRival && exit.Cause != wire.HeadOn:
	case r.Mode == wire.World:
		killer := r.World().Snakes[exit.Snake.Killer]
		exit.Killer = wire.Player{Snake: RivalNumber(exit.Snake.Killer), Name: killer.Name, Bot: killer.Bot}
	default:
		exit.Killer = r.Seats[r.firstSeat(int8(exit.Snake.Killer))].player()
	}
	return exit
}

// ended returns the players whose snakes have just crashed or won.
func (r *Room) ended() (seats []*Seat) {
	for s := range r.players() {
		if s.Placed && s.Snake().Fate != game.Playing {
			seats = append(seats, s)
		}
	}
	return seats
}

// finish ends the games of some seats, and leaves their snakes alone. Those that stay are benched.
func (r *Room) finish(seats []*Seat) {
	exits := make([]*Exit, len(seats)) // all of them first, since each may name another as its killer
	for i, s := range seats {
		exits[i] = r.exitOf(s)
	}
	for i, s := range seats {
		if !s.Stays() {
			r.dismiss(s, exits[i])
			continue
		}
		s.Member.LastGame, s.Changes.Result = exits[i], true
		if !s.Watching() {
			r.recordGame(s, exits[i])
			s.Member.Ready = false
			r.bench(s)
		}
	}
}

// vacate ends a seat's part in the room. It leaves its snake alone, except in a world.
func (r *Room) vacate(s *Seat) { r.dismiss(s, r.exitOf(s)) }

func (r *Room) dismiss(s *Seat, exit *Exit) {
	s.Exit = exit
	if r.Shared == nil {
		return
	}
	if !s.Member.Spectator {
		r.recordGame(s, exit)
		r.unenrol(s)
	}
	r.notifyRoster()
	r.lobby.directory.stale = true
}

func (r *Room) closeIfEmpty() (closed bool) {
	if !slices.ContainsFunc(r.Seats, func(s *Seat) bool { return s.Exit == nil && s.Session != NoSession }) {
		r.Close(wire.Goodbye{})
	}
	return r.Phase == Closed
}

// closeIfDeserted is for each tick of a room in which spectators may wait for players.
func (r *Room) closeIfDeserted() {
	if r.hasMembers() {
		r.Shared.LastPerson = r.Now
	} else if r.Now-r.Shared.LastPerson >= emptyLimit {
		r.Close(wire.Goodbye{Reason: wire.Idle, Text: "the players have left"})
	}
}

// Close sends away whoever is left, who will hear of it at the room's deadline. It asks
// nothing of the game, so it is safe after a panic.
func (r *Room) Close(why wire.Goodbye) {
	for _, s := range r.Seats {
		if s.Exit == nil {
			s.Exit = &Exit{Snake: game.Snake{Fate: game.Absent}, Goodbye: why}
		}
	}
	r.Phase = Closed
	r.lobby.unlist(r)
}
