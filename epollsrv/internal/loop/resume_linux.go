package loop

import (
	"log/slog"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

// noSocket is the socket of a conn whose session waits for a resume.
const noSocket socket.Conn = -1

var tooManyAway = wire.Goodbye{Reason: wire.Idle, Text: "too many games were waiting for their players to come back"}

// advanceDetached is advance for a session that has lost its link.
func (l *loop) advanceDetached(c *conn) {
	if c.sock != noSocket {
		l.closeSocket(c, "it fell silent")
	}
	if l.phase != serving { // no new socket can come
		l.shard.End(c.session, stopped)
	}
	l.noteEnding(c)
	if c.session.Link() == session.Abandoned {
		l.release(c)
	}
}

// closeSocket keeps of c only what belongs to its session. Its place as a player is free for a newcomer.
func (l *loop) closeSocket(c *conn, cause string) {
	if c.state == active {
		l.server.log.Log(slog.LevelInfo, "link lost", client(c.peer), slog.String("cause", cause))
	}
	l.timers.Cancel(c.token.Slot)
	l.poller.Remove(int(c.sock))
	c.sock.Close()
	state := min(c.state, flushing) // one that was lingering will have to send its result again
	excess := l.server.admission.GoAway(c.ticket, c.peer.Addr())
	*c = conn{session: c.session, peer: c.peer, token: c.token, ticket: admission.Away, state: state, sock: noSocket, closeDeadline: never}
	if excess != admission.Admitted && c.session.Link() == session.Detached {
		l.dismissLongestAway(c, excess)
	}
}

// dismissLongestAway keeps to the limit that c has gone over. Of this loop's sessions, it ends the one that has waited longest.
func (l *loop) dismissLongestAway(c *conn, excess admission.Refusal) {
	longest, origin := c.session, admission.Origin(c.peer.Addr())
	for other := range l.conns.All() {
		counts := excess == admission.Full || admission.Origin(other.peer.Addr()) == origin
		if counts && other.session.Link() == session.Detached && other.session.HeardAt() < longest.HeardAt() {
			longest = other.session
		}
	}
	l.shard.End(longest, tooManyAway)
	l.addToBacklog([]*session.Session{longest})
}

// resume moves the socket of c to the conn of the session that c has asked for, and returns that conn.
// If there is no such session, or no place for it at its new address, resume returns c.
func (l *loop) resume(c *conn) *conn {
	resumed := l.shard.FindResumable(c.session)
	if resumed == nil {
		return c
	}
	old := l.conns.At(resumed.Conn)
	if old.sock != noSocket {
		l.closeSocket(old, "it connected again")
	}
	if old.state == active && !l.promote(c) {
		l.shard.Detach(resumed, l.now)
		l.addToBacklog([]*session.Session{resumed})
		return c
	}
	fresh := *c
	l.remove(c)
	l.shard.Resume(resumed, fresh.session, l.now)
	resumed.SetOrigin(admission.Origin(fresh.peer.Addr()))

	s := l.server
	s.admission.Return(old.ticket, old.peer.Addr())
	if old.state != active {
		fresh.ticket = s.admission.Finish(fresh.ticket, fresh.peer.Addr())
	}
	s.Counters.Connections.Add(-1)
	if fresh.state == active {
		s.Counters.Players.Add(-1)
	}
	s.log.Log(slog.LevelInfo, "resumed", client(old.peer), slog.String("from", fresh.peer.String()), slog.Int64("online", s.Counters.Players.Load()))

	fresh.session, fresh.token, fresh.state = resumed, old.token, old.state
	*old = fresh
	if err := l.poller.Add(int(old.sock), old.token, old.interest); err != nil {
		l.drop(old, err.Error())
		return nil
	}
	return old
}

// promote gives a player's ticket to a conn that was refused one, if its own old connection has since freed it.
// Otherwise it ends the conn's session, and reports false.
func (l *loop) promote(c *conn) bool {
	ticket, why := l.server.admission.Promote(c.ticket, c.peer.Addr())
	c.ticket = ticket
	if why != admission.Admitted {
		l.shard.End(c.session, refusals[why].Goodbye)
	}
	return why == admission.Admitted
}
