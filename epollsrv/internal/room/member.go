package room

import (
	"fmt"
	"strings"
	"time"

	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// A Member is the part of a seat that only a shared room has.
type Member struct {
	Spectator bool   // it came only to watch, and has no name
	ShownName string // the seat's Name, with a number after it if another's reads the same
	NameKey   string // the wire.NameKey of that

	ArrivedAt    time.Duration // in the room
	WaitingSince time.Duration // for its snake to start
	Started      bool          // that snake has moved

	// A member that stays keeps its place when its game ends. It is then benched: it
	// watches until it is Ready and its turn has come.
	Stay, Ready bool
	LastGame    *Exit

	Owner  store.Player // zero unless its duels may be rated
	Origin uint64       // a spectator's: see admission.Origin

	// These are for a world.
	SnakeID int
	Camera  Camera
}

// enrol makes a player a member, under a name by which the others can tell it apart. In a series, it has its own record or nil.
func (r *Room) enrol(s *Seat, stay bool, own *Record) {
	m := &Member{ShownName: s.Name, NameKey: wire.NameKey(s.Name), ArrivedAt: r.Now, WaitingSince: r.Now, Stay: stay, Ready: true}
	if own != nil && own.NameKey != "" && own.NameKey != m.NameKey {
		m.ShownName, m.NameKey = own.Name, own.NameKey
	}
	number := 1
	if r.Shared.Series == nil { // counting from here finds a free name at once, however many share it
		number, _ = r.population()
	}
	for r.Shared.Names[m.NameKey] || r.reserves(m.NameKey, own) {
		number++
		m.ShownName = WithSuffix(s.Name, fmt.Sprint(" ", number))
		m.NameKey = wire.NameKey(m.ShownName)
	}
	if r.Shared.Names == nil {
		r.Shared.Names = map[string]bool{}
	}
	r.Shared.Names[m.NameKey], s.Member = true, m
	if s.Session != NoSession {
		r.Shared.LastPerson = r.Now
	}
	if r.Mode == wire.World {
		r.enterWorld(s)
	}
}

// WithSuffix shortens a name as far as it must to have room for a suffix of ASCII.
func WithSuffix(name, suffix string) string {
	letters := []rune(name)
	return strings.TrimRight(string(letters[:min(len(letters), wire.MaxName-len(suffix))]), " ") + suffix
}

// unenrol undoes enrol.
func (r *Room) unenrol(s *Seat) {
	delete(r.Shared.Names, s.Member.NameKey)
	if r.Mode == wire.World {
		r.World().Remove(s.Member.SnakeID)
	}
}

// keepsPlaces reports whether a member may stay.
func (r *Room) keepsPlaces() bool { return r.Mode == wire.World || r.Shared.Series != nil }

// Stays reports whether s keeps its place when its game ends.
func (s *Seat) Stays() bool { return s.Member != nil && s.Member.Stay }

// Benched reports whether s is a player's that is between games.
func (s *Seat) Benched() bool { return s.Exit == nil && s.Watching() && !s.Member.Spectator }

// bench takes a player's seat away from it, and leaves its snake alone.
func (r *Room) bench(s *Seat) {
	s.Placed, s.Member.Started, s.Countdown, s.Stamps.Turns, s.Member.WaitingSince = false, false, 0, nil, r.Now
	r.place(s, watching)
}

// Ready asks for another game, for a seat that is benched. The host of a series may also ask to start at once.
func (s *Seat) Ready(start bool) {
	if !s.Benched() {
		return
	}
	r := s.room
	if !s.Member.Ready {
		s.Member.Ready = true
		r.notifyRoster()
	}
	if series := r.Shared.Series; start && series != nil && series.Stage != wire.Playing && r.host() == s {
		r.startEarly()
	}
}
