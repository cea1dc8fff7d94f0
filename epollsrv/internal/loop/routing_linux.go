package loop

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"

	"netsnake/epollsrv/internal/admission"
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

// home returns the loop that has the room, or is to open it. A named room goes by the
// name alone, so that friends meet whatever mode each asks for.
func (l *loop) home(request *session.Request) *loop {
	switch loops := l.server.loops; {
	case request.IsSolo():
		return l
	case request.Resume != nil:
		return loops[uint32(request.Resume.Shard)%uint32(len(loops))]
	case request.ID != 0:
		return loops[room.LobbyOf(request.ID)%len(loops)]
	case request.Room != "":
		hash := sha256.Sum256([]byte(l.server.roomSalt + wire.NameKey(request.Room)))
		return loops[binary.BigEndian.Uint64(hash[:])%uint64(len(loops))]
	case request.Watch:
		return l.server.loopToWatch(request.AsWatch())
	case request.Mode == wire.Duel:
		return l.loopForDuel()
	case request.Mode == wire.World:
		return loops[len(loops)-1] // public duels and arenas start on the first
	}
	return l.server.loopForArena()
}

// loopForDuel returns the loop on which somebody is waiting, or else the one whose turn it is to open
// public duels. Only that loop passes the turn on, so two who arrive together still meet.
func (l *loop) loopForDuel() *loop {
	s := l.server
	if l.counts().WaitingDuels.Load() > 0 {
		return l
	}
	for _, other := range s.loops {
		if other.counts().WaitingDuels.Load() > 0 {
			return other
		}
	}
	if s.loops[s.duelTurn.Load()] == l {
		for i, other := range s.loops {
			if other.counts().PublicDuels.Load()+duelsPerTurn <= s.loops[s.duelTurn.Load()].counts().PublicDuels.Load() {
				s.duelTurn.Store(int32(i))
				break
			}
		}
	}
	return s.loops[s.duelTurn.Load()]
}

func (s *Server) loopForArena() *loop {
	arenas, busiest := 0, s.loops[0]
	for _, l := range s.loops {
		n := l.counts().PublicArenas.Load()
		arenas += int(n)
		if n > busiest.counts().PublicArenas.Load() {
			busiest = l
		}
	}
	if arenas < arenasPerLoop {
		return busiest // so that the arenas on other loops, left over from a rush, get no more players
	}
	return s.loops[rand.N(min(1+arenas/arenasPerLoop, len(s.loops)))]
}

// loopToWatch returns any of the loops that have public rooms for a spectator.
func (s *Server) loopToWatch(request wire.Watch) *loop {
	chosen, rooms := s.loops[0], int64(0)
	for _, l := range s.loops {
		var n int64
		if room.Watches(request, wire.Duel) {
			n += l.counts().PublicDuels.Load()
		}
		if room.Watches(request, wire.Arena) {
			n += l.counts().PublicArenas.Load()
		}
		if room.Watches(request, wire.World) {
			n += l.counts().PublicWorlds.Load()
		}
		if rooms += n; n > 0 && rand.N(rooms) < n {
			chosen = l
		}
	}
	return chosen
}

func (l *loop) counts() *room.Counts { return &l.shard.Lobby().Counts }

// A transfer is a connection and its session, on their way from one loop to another.
// They go whole, with their unsent bytes and any word or message that is half read.
type transfer struct {
	conn    conn
	session session.Session
}

// transferTo moves c to another loop. c must not be used again.
func (l *loop) transferTo(c *conn, to *loop) {
	t := &transfer{conn: *c, session: l.shard.Export(c.session)}
	l.remove(c)
	if to.inbox.deliver(arrival{sock: t.conn.sock, moved: t}) {
		return
	}
	t.session.End(stopped) // that loop has finished
	l.adopt(t)
}

func (l *loop) adopt(t *transfer) {
	t.conn.session = l.shard.Import(t.session)
	c := l.add(t.conn)
	// The turn to open duels may have passed on meanwhile, so advance chooses again for those.
	if c != nil && c.session.State == session.Seeking && !c.session.Request.JoinsPublicDuel() {
		c = l.enter(c)
	}
	if c != nil {
		l.advance(c)
	}
}

// enter finds on this loop what c's session is seeking. It returns the conn that has the
// socket from then on, which after a resume is another. That is nil if it has been dropped.
func (l *loop) enter(c *conn) *conn {
	if l.startSearch(c) {
		return c
	}
	if c.session.Request.Resume != nil {
		return l.resume(c)
	}
	l.shard.Enter(c.session, admission.Origin(c.peer.Addr()), l.now)
	if c.session.State == session.Seated && c.session.Seat().Room().Shared != nil {
		l.logSeat(c)
	}
	return c
}
