package loop

import (
	"hash/maphash"
	"math/rand/v2"

	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
)

// arenasPerLoop is how many public arenas it takes to bring in one more loop.
// Below that, all players must come to the same loop, or they would not meet.
const arenasPerLoop = 32

// roomHash differs with each run, so nobody can pick names that load one loop.
var roomHash = maphash.MakeSeed()

// home returns the loop that has the room, or is to open it. That goes by the name
// alone, so that friends meet whatever mode each asks for.
func (s *Server) home(request *session.Request) *loop {
	if token := request.Resume; token != nil {
		return s.loops[uint32(token.Shard)%uint32(len(s.loops))]
	}
	if request.Room != "" {
		return s.loops[maphash.String(roomHash, request.Room)%uint64(len(s.loops))]
	}
	arenas, busiest := 0, s.loops[0]
	for _, l := range s.loops {
		n := l.shard.Lobby().PublicArenas.Load()
		arenas += int(n)
		if n > busiest.shard.Lobby().PublicArenas.Load() {
			busiest = l
		}
	}
	switch {
	case request.Mode == wire.Duel || request.Mode == "" && s.loops[0].shard.Lobby().PublicDuels.Load() > 0:
		return s.loops[0]
	case request.Watch || arenas < arenasPerLoop:
		return busiest // so that the arenas on other loops, left over from a rush, get no more players
	}
	return s.loops[rand.N(min(1+arenas/arenasPerLoop, len(s.loops)))]
}

// A transfer is a connection and its session, on their way from one loop to another.
// They go whole, with their unsent bytes and any word or message that is half read.
type transfer struct {
	conn    conn
	session session.Session
}

// handOver moves c to another loop. c must not be used again.
func (l *loop) handOver(c *conn, to *loop) {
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
	if c != nil && c.session.State == session.Seeking {
		c = l.enter(c)
	}
	if c != nil {
		l.advance(c)
	}
}

// enter finds on this loop what c's session is seeking. It returns the conn that has the
// socket from then on, which after a resume is another. That is nil if it has been dropped.
func (l *loop) enter(c *conn) *conn {
	if c.session.Request.Resume != nil {
		return l.resume(c)
	}
	l.shard.Enter(c.session, l.now)
	if c.session.State == session.Seated {
		l.logSeat(c)
	}
	return c
}
