package shard

import (
	"time"

	"netsnake/epollsrv/internal/archive"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/slab"
)

// Serialize lists all of a shard's sessions and rooms for an upgrade. One that is loaded must be new, and
// under the same dialect. Its sessions keep their ID and Conn, and its clock must go on from the time that it had reached.
func (sh *Shard) Serialize(a *archive.Archive) {
	for r := range sh.lobby.Rooms() {
		sh.queueEvents(r) // a marshalled game does not keep them
	}
	sh.lobby.Serialize(a)
	slab.Serialize(a, &sh.sessions, session.Serialize)
	archive.Slice(a, &sh.farewells, func(a *archive.Archive, f *farewell) {
		archive.Array(a, f.secrets[0][:])
		archive.Array(a, f.secrets[1][:])
		archive.JSON(a, &f.goodbye)
	})
	if a.Loading() {
		sh.relink()
	}
}

// relink restores what follows from the state: the timers, and the pointers from sessions to seats.
func (sh *Shard) relink() {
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
