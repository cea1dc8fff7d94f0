// Package room owns shared games: who sits where, when a duel starts and ends,
// and how many bots there are.
//
// It knows nothing of sockets or bytes, and reads no clock. A room has no timer
// of its own either: all who are in it share its deadline, and the first of them
// to call Tick moves it on. So an empty room costs nothing.
package room

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// maxSpectators keeps one room's frames to a small part of a tick.
const maxSpectators = 32

// A Config is what the rooms of one server share.
type Config struct {
	Rules game.Config // with a steady delay
	Seed  func() uint64

	// Bots is how many snakes bots keep in an arena. With 0 there is no bot in any mode.
	Bots int

	// BotWait is how long a public duel waits for a second person.
	BotWait time.Duration
}

// Check reports why the board is too small for a mode's room, or nil. A solo mode needs none.
func (c Config) Check(mode wire.Mode) error {
	if !mode.Shared() {
		return nil
	}
	_, err := c.newGame(mode, 0)
	return err
}

func (c Config) newGame(mode wire.Mode, seed uint64) (g *game.Game, err error) {
	if mode == wire.Duel {
		g, err = game.NewDuel(c.Rules, seed)
	} else {
		g, err = game.NewArena(c.Rules, seed)
	}
	if err != nil {
		return nil, fmt.Errorf("the board is too small for %s: %w", mode, err)
	}
	return g, nil
}

// A Lobby finds and opens rooms. It and its rooms belong to one goroutine, but
// any other may read the counts.
type Lobby struct {
	Rooms, PublicDuels, PublicArenas atomic.Int64

	config Config
	rooms  map[string][]*room // by name, the oldest first; the public ones have none
}

// NewLobby returns a Lobby with no rooms.
func NewLobby(c Config) *Lobby { return &Lobby{config: c, rooms: map[string][]*room{}} }

// Join seats a player, whose request has a valid name and room. A named room that is
// open keeps its mode. The fallback is for opening one with no mode. A refused Seat is over.
func (l *Lobby) Join(request wire.Join, fallback wire.Mode, now time.Duration) *Seat {
	r := l.find(request.Room, request.Mode, func(r *room) bool { return r.name != "" || r.hasVacancy() })
	if r == nil {
		var err error
		if r, err = l.open(request.Room, cmp.Or(request.Mode, fallback), now); err != nil {
			return refused(wire.Refused, err.Error())
		}
	}
	if !r.hasVacancy() {
		return refused(wire.Full, fmt.Sprintf("the room %q is full", r.name))
	}
	return r.admit(wire.Player{Name: cmp.Or(request.Name, wire.Anonymous), Bot: request.Bot}, now)
}

// Watch seats a spectator. A refused Seat is over.
func (l *Lobby) Watch(request wire.Watch) *Seat {
	r := l.find(request.Room, request.Mode, func(r *room) bool { return len(r.spectators) < maxSpectators })
	switch {
	case r != nil:
		return r.addSpectator()
	case l.find(request.Room, request.Mode, func(*room) bool { return true }) != nil:
		return refused(wire.Full, fmt.Sprintf("%d are watching already", maxSpectators))
	case request.Room != "":
		return refused(wire.Refused, fmt.Sprintf("nobody is playing in the room %q", request.Room))
	}
	return refused(wire.Refused, fmt.Sprintf("nobody is playing in a public %s", cmp.Or(request.Mode, "duel or arena")))
}

// find returns the room with the most people, among those that will do.
func (l *Lobby) find(name string, mode wire.Mode, willDo func(*room) bool) (best *room) {
	for _, r := range l.rooms[name] {
		if (name != "" || mode == "" || r.mode == mode) && (best == nil || r.people > best.people) && willDo(r) {
			best = r
		}
	}
	return best
}

func (l *Lobby) open(name string, mode wire.Mode, now time.Duration) (*room, error) {
	r := &room{lobby: l, name: name, mode: mode, seed: l.config.Seed(), now: now, deadline: now + l.config.Rules.Delay}
	if err := r.reset(); err != nil {
		return nil, err
	}
	l.rooms[name] = append(l.rooms[name], r)
	l.count(r, 1)
	return r, nil
}

// forget frees a room's name, and lets nobody else in.
func (l *Lobby) forget(r *room) {
	i := slices.Index(l.rooms[r.name], r)
	if i < 0 {
		return
	}
	l.rooms[r.name] = slices.Delete(l.rooms[r.name], i, i+1)
	if len(l.rooms[r.name]) == 0 {
		delete(l.rooms, r.name)
	}
	l.count(r, -1)
}

func (l *Lobby) count(r *room, change int64) {
	l.Rooms.Add(change)
	switch {
	case r.name != "":
	case r.mode == wire.Duel:
		l.PublicDuels.Add(change)
	default:
		l.PublicArenas.Add(change)
	}
}
