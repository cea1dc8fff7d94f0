package server

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"sync/atomic"

	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
)

const (
	// arenasPerLoop is how many public arenas it takes to bring in one more loop.
	// Below that, all players must come to the same loop, or they would not meet.
	arenasPerLoop = 32

	// duelsPerTurn is how many more public duels than the quietest loop one may have, before that takes over.
	duelsPerTurn = 8
)

// A router decides which loop a room is on.
type router struct {
	loops    []*loop.Loop
	salt     string       // it is random, so nobody can pick names of rooms that load one loop
	duelTurn atomic.Int32 // the loop that opens the next public duel
}

// Home is part of loop.Handler. A named room goes by the
// name alone, so that friends meet whatever mode each asks for.
func (r *router) Home(l *loop.Loop, request *session.Request) *loop.Loop {
	switch loops := r.loops; {
	case request.IsSolo():
		return l
	case request.Resume != nil:
		return loops[uint32(request.Resume.Shard)%uint32(len(loops))]
	case request.ID != 0:
		return loops[room.LobbyOf(request.ID)%len(loops)]
	case request.Room != "":
		hash := sha256.Sum256([]byte(r.salt + wire.NameKey(request.Room)))
		return loops[binary.BigEndian.Uint64(hash[:])%uint64(len(loops))]
	case request.Watch:
		return r.loopToWatch(request.AsWatch())
	case request.Mode == wire.Duel:
		return r.loopForDuel(l)
	case request.Mode == wire.World:
		return loops[len(loops)-1] // public duels and arenas start on the first
	}
	return r.loopForArena()
}

// loopForDuel returns the loop on which somebody is waiting, or else the one whose turn it is to open
// public duels. Only that loop passes the turn on, so two who arrive together still meet.
func (r *router) loopForDuel(l *loop.Loop) *loop.Loop {
	if countsOf(l).WaitingDuels.Load() > 0 {
		return l
	}
	for _, other := range r.loops {
		if countsOf(other).WaitingDuels.Load() > 0 {
			return other
		}
	}
	if r.loops[r.duelTurn.Load()] == l {
		for i, other := range r.loops {
			if countsOf(other).PublicDuels.Load()+duelsPerTurn <= countsOf(l).PublicDuels.Load() {
				r.duelTurn.Store(int32(i))
				break
			}
		}
	}
	return r.loops[r.duelTurn.Load()]
}

func (r *router) loopForArena() *loop.Loop {
	arenas, busiest := 0, r.loops[0]
	for _, l := range r.loops {
		n := countsOf(l).PublicArenas.Load()
		arenas += int(n)
		if n > countsOf(busiest).PublicArenas.Load() {
			busiest = l
		}
	}
	if arenas < arenasPerLoop {
		return busiest // so that the arenas on other loops, left over from a rush, get no more players
	}
	return r.loops[rand.N(min(1+arenas/arenasPerLoop, len(r.loops)))]
}

// loopToWatch returns any of the loops that have public rooms for a spectator.
func (r *router) loopToWatch(request wire.Watch) *loop.Loop {
	chosen, rooms := r.loops[0], int64(0)
	for _, l := range r.loops {
		var n int64
		if room.Watches(request, wire.Duel) {
			n += countsOf(l).PublicDuels.Load()
		}
		if room.Watches(request, wire.Arena) {
			n += countsOf(l).PublicArenas.Load()
		}
		if room.Watches(request, wire.World) {
			n += countsOf(l).PublicWorlds.Load()
		}
		rooms += n
		if n > 0 && rand.N(rooms) < n {
			chosen = l
		}
	}
	return chosen
}

func countsOf(l *loop.Loop) *room.Counts { return &l.Shard.Lobby().Counts }
