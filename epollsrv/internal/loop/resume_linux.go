package loop

import (
	"log/slog"

	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/socket"
)

// noSocket is the socket of a conn whose session waits for a resume.
const noSocket socket.Conn = -1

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

// closeSocket keeps of c only what belongs to its session: its ticket, and whether it counts as a player.
func (l *loop) closeSocket(c *conn, cause string) {
	if c.state == active {
		l.server.log.Log(slog.LevelInfo, "link lost", client(c.peer), slog.String("cause", cause))
	}
	l.timers.Cancel(c.token.Slot)
	l.poller.Remove(int(c.sock))
	c.sock.Close()
	state := min(c.state, flushing) // one that was lingering will have to send its result again
	*c = conn{session: c.session, peer: c.peer, token: c.token, ticket: c.ticket, state: state, sock: noSocket, closeDeadline: never}
}

// resume moves the socket of c to the conn of the session that c has asked for, and returns that
// conn. It goes on counting against its first address. If there is no such session, resume returns c.
func (l *loop) resume(c *conn) *conn {
	resumed := l.shard.Resume(c.session, l.now)
	if resumed == nil {
		return c
	}
	old, fresh := l.conns.At(resumed.Conn), *c
	if old.sock != noSocket {
		l.closeSocket(old, "it connected again")
	}
	l.remove(c)
	l.server.admission.Return(fresh.ticket, fresh.peer.Addr())
	l.server.Counters.Connections.Add(-1)
	if fresh.state == active {
		l.server.Counters.Players.Add(-1)
	}
	l.server.log.Log(slog.LevelInfo, "resumed", client(old.peer), slog.String("from", fresh.peer.String()),
		slog.Int64("online", l.server.Counters.Players.Load()))

	fresh.session, fresh.peer, fresh.token, fresh.ticket, fresh.state = resumed, old.peer, old.token, old.ticket, old.state
	*old = fresh
	if err := l.poller.Add(int(old.sock), old.token, old.interest); err != nil {
		l.drop(old, err.Error())
		return nil
	}
	return old
}
