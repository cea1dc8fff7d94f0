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

// members yields the clients that are in a shared room to play, benched or not. The caller may vacate them.
func (r *Room) members() iter.Seq[*Seat] {
	return func(yield func(*Seat) bool) {
		for _, s := range r.Seats {
			if s.Exit == nil && s.Session != NoSession && !s.Member.Spectator && !yield(s) {
				return
			}
		}
	}
}

func (r *Room) hasMembers() bool {
	for range r.members() {
		return true
	}
	return false
}

// population counts the clients that are still in a shared room. It does not count the server's bots.
func (r *Room) population() (members, spectators int) {
	for _, s := range r.Seats {
		switch {
		case s.Exit != nil || s.Session == NoSession:
		case s.Member.Spectator:
			spectators++
		default:
			members++
		}
	}
	return members, spectators
}

// seated counts the members that are not benched.
func (r *Room) seated() (n int) {
	for s := range r.members() {
		if !s.Watching() {
			n++
		}
	}
	return n
}

// addPlayer gives s the lowest snake's number that is free.
func (r *Room) addPlayer(s *Seat) { r.place(s, r.freeNumber()) }

func (r *Room) freeNumber() (k int8) {
	for r.Mode != wire.World && r.player(int(k)) != nil {
		k++
	}
	return k
}

// botNames has one for each snake of an arena, and for each bot that a world can have.
var botNames = [worldBotsTimes * game.ArenaSnakes]string{
	"Adder", "Boa", "Cobra", "Krait", "Mamba", "Viper", "Anaconda", "Asp", "Boomslang", "Bushmaster", "Copperhead", "Coral",
	"Garter", "Habu", "Keelback", "Kingsnake", "Moccasin", "Python", "Racer", "Rattler", "Rinkhals", "Sidewinder", "Taipan", "Urutu",
}

func (r *Room) addBot() {
	s := &Seat{Session: NoSession, Bot: true, Name: botNames[r.freeNumber()]}
	r.enrol(s, false, nil)
	r.addPlayer(s)
}

// place gives s a number, and adds it to the room if it is new.
func (r *Room) place(s *Seat, number int8) {
	isNew := s.room == nil
	s.room, s.Number = r, number
	s.Changes.Add(Changes{Board: true, Roster: r.Shared != nil, Reseated: !isNew})
	switch {
	case r.Mode != wire.World:
		// A bot has no session to release its seat.
		r.Seats = slices.DeleteFunc(r.Seats, func(old *Seat) bool { return old == s || old.Exit != nil && old.Session == NoSession })
		r.Seats = slices.Insert(r.Seats, r.firstSeat(number), s)
	case isNew:
		r.Seats = append(r.Seats, s)
	default:
		return // the others in a world see only the snake
	}
	r.notifyRoster()
	r.lobby.directory.stale = r.lobby.directory.stale || r.Shared != nil
}

// firstSeat returns the index of the newest seat with a snake's number, or of where it would go.
func (r *Room) firstSeat(number int8) int {
	i, _ := slices.BinarySearchFunc(r.Seats, number, func(s *Seat, number int8) int { return int(s.Number - number) })
	return i
}

// notifyRoster also brings the standings. A world's roster does not name the others.
func (r *Room) notifyRoster() {
	if r.Shared != nil && (r.Mode != wire.World || r.Shared.Series != nil) {
		r.notify(Changes{Roster: true})
	}
}
