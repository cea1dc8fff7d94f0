package room

import (
	"fmt"
	"strings"
	"time"

	"netsnake/wire"
)

// A Member is the part of a seat that only a player in a shared room has.
type Member struct {
	ShownName    string        // the seat's Name, with a number after it if another's reads the same
	ArrivedAt    time.Duration // in the room
	WaitingSince time.Duration // for its snake to start
}

// enrol gives a seat that has a number the name by which the others know it.
func (r *Room) enrol(s *Seat) {
	name := s.Name
	// Counting from the seat's own number finds a free name at once, however many share it.
	for n := int(s.Number) + 1; r.Shared.Names[wire.NameKey(name)]; n++ {
		name = numbered(s.Name, n)
	}
	if r.Shared.Names == nil {
		r.Shared.Names = map[string]bool{}
	}
	r.Shared.Names[wire.NameKey(name)] = true
	s.Member = &Member{ShownName: name, ArrivedAt: r.Now, WaitingSince: r.Now}
}

// numbered shortens a name as far as it must to have room for the number.
func numbered(name string, n int) string {
	suffix, letters := fmt.Sprint(" ", n), []rune(name)
	return strings.TrimRight(string(letters[:min(len(letters), wire.MaxName-len(suffix))]), " ") + suffix
}

func (r *Room) freeName(s *Seat) {
	if s.Member != nil {
		delete(r.Shared.Names, wire.NameKey(s.Member.ShownName))
	}
}
