package shard

import (
	"encoding/gob"
	"fmt"
	"io"
	"time"

	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/slab"
)

// stateVersion must rise whenever a field of state, at any depth, changes its name or meaning.
const stateVersion = 2

// state is a Shard as plain data. Timers, counts and the pointers from sessions to
// seats all follow from it.
type state struct {
	Version    int
	Rows, Cols int
	Lobby      room.LobbyState
	Sessions   slab.Slab[session.Session]
	Farewells  []farewell
}

// Save writes all of sh's sessions and rooms to w.
func (sh *Shard) Save(w io.Writer) error {
	for r := range sh.lobby.Rooms() {
		sh.queueEvents(r) // a marshalled game does not keep them
	}
	rows, cols, _ := sh.config.Dialect.Board()
	return gob.NewEncoder(w).Encode(&state{Version: stateVersion, Rows: rows, Cols: cols, Lobby: sh.lobby.State(), Sessions: sh.sessions, Farewells: sh.farewells})
}

// Load returns the Shard that Save wrote. Its sessions keep their ID and Conn. Its clock
// must go on from the time that it had reached.
func Load(c *Config, r io.Reader) (sh *Shard, err error) {
	var saved state
	if err := gob.NewDecoder(r).Decode(&saved); err != nil {
		return nil, err
	}
	switch rows, cols, _ := c.Dialect.Board(); {
	case saved.Version != stateVersion:
		return nil, fmt.Errorf("the state has version %d, and this server reads %d", saved.Version, stateVersion)
	case saved.Rows != rows || saved.Cols != cols:
		return nil, fmt.Errorf("the state is for a board of %dx%d, and this one is %dx%d", saved.Rows, saved.Cols, rows, cols)
	}
	defer func() {
		if value := recover(); value != nil { // a room or a seat names something that is not there
			sh, err = nil, fmt.Errorf("the state is damaged: %v", value)
		}
	}()
	return restore(c, saved), nil
}

// Session returns nil if no session has the ID.
func (sh *Shard) Session(id int32) *session.Session { return sh.sessions.Find(id) }

// Postpone moves the ticks of all rooms by the time for which the shard was stopped. Each keeps
// its place in the others' order, and none comes early on the heels of a late one.
func (sh *Shard) Postpone(pause time.Duration) {
	for r := range sh.lobby.Rooms() {
		r.Postpone(pause)
	}
}

func restore(c *Config, saved state) *Shard {
	sh := &Shard{
		config:    c,
		lobby:     room.NewLobby(c.rooms(), saved.Lobby),
		sessions:  saved.Sessions,
		farewells: saved.Farewells,
	}
	sh.encoder = codec.NewEncoder(c.welcome(), c.Node, saved.Lobby.Number, c.Scores, sh.rooms)
	for s := range sh.Sessions() {
		sh.setTimer(s)
	}
	for r := range sh.lobby.Rooms() {
		for _, seat := range r.Seats {
			if seat.Session != room.NoSession {
				sh.sessions.At(seat.Session).Relink(seat)
			}
			if seat.Stamps != nil && r.Game != nil {
				r.Game.Record()
			}
		}
	}
	return sh
}
