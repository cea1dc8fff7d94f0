package room

import (
	"iter"
	"slices"

	"netsnake/game"
	"netsnake/wire"
)

// notify marks a change for everybody who is still in the room.
func (r *Room) notify(c Changes) {
	for _, s := range r.Seats {
		if s.Exit == nil {
			s.Changes.Add(c)
		}
	}
}

// players yields the seats of those who are still playing or waiting to, bots included.
// The caller may vacate them.
func (r *Room) players() iter.Seq[*Seat] {
	return func(yield func(*Seat) bool) {
		for _, s := range r.Seats {
			if s.Exit == nil && !s.Watching() && !yield(s) {
				return
			}
		}
	}
}

// player returns the one who steers snake k, or nil.
func (r *Room) player(k int) *Seat {
	for s := range r.players() {
		if int(s.Number) == k {
			return s
		}
	}
	return nil
}

// population counts the clients that are still in the room. It does not count the server's bots.
func (r *Room) population() (players, spectators int) {
	for _, s := range r.Seats {
		switch {
		case s.Exit != nil || s.Session == NoSession:
		case s.Watching():
			spectators++
		default:
			players++
		}
	}
	return players, spectators
}

// people counts the clients that are playing.
func (r *Room) people() int {
	players, _ := r.population()
	return players
}

// addPlayer gives s the lowest snake's number that is free.
func (r *Room) addPlayer(s *Seat) {
	r.add(s, r.freeNumber())
	if r.Shared != nil {
		r.enrol(s)
	}
}

func (r *Room) freeNumber() (k int8) {
	for r.player(int(k)) != nil {
		k++
	}
	return k
}

var botNames = [game.ArenaSnakes]string{"Adder", "Boa", "Cobra", "Krait", "Mamba", "Viper"}

func (r *Room) addBot() {
	r.addPlayer(&Seat{Session: NoSession, Bot: true, Name: botNames[r.freeNumber()]})
}

func (r *Room) add(s *Seat, number int8) {
	// A bot has no session to release its seat.
	r.Seats = slices.DeleteFunc(r.Seats, func(old *Seat) bool { return old.Exit != nil && old.Session == NoSession })

	s.room, s.Number, s.Changes.Board = r, number, true
	r.Seats = slices.Insert(r.Seats, r.firstSeat(number), s)
	r.notifyRoster()
}

// firstSeat returns the index of the newest seat with a snake's number, or of where it would go.
func (r *Room) firstSeat(number int8) int {
	i, _ := slices.BinarySearchFunc(r.Seats, number, func(s *Seat, number int8) int { return int(s.Number - number) })
	return i
}

func (r *Room) notifyRoster() { r.notify(Changes{Roster: r.Shared != nil}) }

// vacate ends a seat's part in the room, but leaves its snake alone.
func (r *Room) vacate(s *Seat) {
	exit := &Exit{Snake: s.Snake(), Cause: s.cause()}
	if exit.Cause == wire.HitRival || exit.Cause == wire.HeadOn {
		exit.Killer = r.Seats[r.firstSeat(int8(exit.Snake.Killer))].player()
	}
	s.Exit = exit
	r.freeName(s)
	r.notifyRoster()
}

func (r *Room) closeIfEmpty() (closed bool) {
	if players, spectators := r.population(); players+spectators == 0 {
		r.Close(wire.Goodbye{})
	}
	return r.Phase == Closed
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
