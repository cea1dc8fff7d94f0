package epollsrv

import (
	"hash/maphash"
	"math/rand/v2"

	"netsnake/wire"
)

// arenasPerLoop is how many public arenas it takes to bring in one more loop.
// Below that, all players must come to the same loop, or they would not meet.
const arenasPerLoop = 32

// roomHash differs with each run, so nobody can pick names that load one loop.
var roomHash = maphash.MakeSeed()

// home returns the loop that has the room, or is to open it. That goes by the name
// alone, so that friends meet whatever mode each asks for.
func (s *shared) home(request wire.Join, watching bool) *loop {
	if request.Room != "" {
		return s.loops[maphash.String(roomHash, request.Room)%uint64(len(s.loops))]
	}
	arenas, busiest := 0, s.loops[0]
	for _, l := range s.loops {
		n := l.lobby.PublicArenas.Load()
		arenas += int(n)
		if n > busiest.lobby.PublicArenas.Load() {
			busiest = l
		}
	}
	switch {
	case request.Mode == wire.Duel || request.Mode == "" && s.loops[0].lobby.PublicDuels.Load() > 0:
		return s.loops[0]
	case watching || arenas < arenasPerLoop:
		return busiest // after a rush, the others then empty
	}
	return s.loops[rand.N(min(1+arenas/arenasPerLoop, len(s.loops)))]
}

// route seats c here, or else hands it to its home and reports true. The conn
// goes whole, with its unsent bytes and any word or message that is half read.
func (l *loop) route(c *conn, home *loop) (gone bool) {
	if home == l {
		l.seat(c)
		return false
	}
	l.detach(c)
	if home.inbox.deliver(arrival{sock: c.sock, moved: c}) {
		return true
	}
	c.endForShutdown()
	return !l.attach(c)
}

// adopt takes in a conn that another loop has routed here.
func (l *loop) adopt(c *conn) {
	if l.attach(c) {
		l.seat(c)
		l.advance(c)
	}
}

func (l *loop) seat(c *conn) {
	_, watching, _ := c.match.Seeking()
	c.match.Enter(l.lobby, l.now)
	if !c.match.Over() {
		l.logSeat(c, watching)
	}
}
