package shard

import (
	"encoding/gob"
	"io"

	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/slab"
)

// state is a Shard as plain data. Timers, counts and the pointers from sessions to
// seats all follow from it.
type state struct {
	Lobby    room.LobbyState
	Sessions slab.Slab[session.Session]
}

// Save writes all of sh's sessions and rooms to w.
func (sh *Shard) Save(w io.Writer) error {
	return gob.NewEncoder(w).Encode(&state{Lobby: sh.lobby.State(), Sessions: sh.sessions})
}

// Load returns the Shard that Save wrote. Its sessions keep their ID and Conn. Its clock
// must go on from the time that it had reached.
func Load(c *Config, r io.Reader) (*Shard, error) {
	var saved state
	if err := gob.NewDecoder(r).Decode(&saved); err != nil {
		return nil, err
	}
	return restore(c, saved), nil
}

func restore(c *Config, saved state) *Shard {
	sh := &Shard{
		config:   c,
		lobby:    room.NewLobby(c.rooms(), saved.Lobby),
		sessions: saved.Sessions,
		encoder:  codec.NewEncoder(c.Dialect, c.modes(), c.Scores),
	}
	for s := range sh.Sessions() {
		sh.setTimer(s)
	}
	for r := range sh.lobby.Rooms() {
		for _, seat := range r.Seats {
			if seat.Session != room.NoSession {
				sh.sessions.At(seat.Session).Relink(seat)
			}
		}
	}
	return sh
}
