package loop

import (
	"log/slog"
	"net/netip"
	"time"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/policy"
	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

// A conn's state only moves down this list, unless a late PROXY header has it refused.
type connState uint8

const (
	refusing  connState = iota // waiting to say no; it never becomes active
	active                     // it counts as a player
	flushing                   // its session has ended, and the last bytes are going out
	lingering                  // they have gone, and the client has yet to close
)

// A Conn is one connection: a socket, its unsent bytes, and its limits. Only its loop touches it, or
// another that helps with the backlog.
// While a live session waits for a resume, its conn stays, with no socket.
type Conn struct {
	Session *session.Session
	decoder codec.Decoder
	token   poller.Token

	unsent        *[]byte       // nil, or the rest of one Output: at most one frame and a few messages, or the scores
	closeDeadline time.Duration // when a stalled or lingering conn is closed, unless it has made progress
	inputLimit    policy.InputLimit

	sock         socket.Conn
	interest     poller.Ready // what epoll is watching for
	peer         address
	slot         admission.Slot
	state        connState
	lingerRounds uint8         // how often its lingering has been extended
	peerClosed   bool          // the client has closed its sending side
	throttled    bool          // its input came too fast, and reading is paused
	wasThrottled bool          // that has been logged
	askedIn      session.State // the latest in which the Handler has been asked to help its session on
	awaitsHeader bool          // see arrival
	search       searchState
}

// A searchState says whether Handler.Locate has been asked where a Conn's game is.
type searchState uint8

const (
	unsearched searchState = iota
	searching
	searched
)

// Peer returns the client's address.
func (c *Conn) Peer() netip.AddrPort { return c.peer.AddrPort() }

// Located ends the wait that Handler.Locate began.
func (c *Conn) Located() { c.search = searched }

// An address is a netip.AddrPort in little over half the memory.
type address struct {
	ip   [16]byte
	port uint16
}

func addressOf(a netip.AddrPort) address { return address{a.Addr().As16(), a.Port()} }

func (a address) Addr() netip.Addr { return netip.AddrFrom16(a.ip).Unmap() }

func (a address) AddrPort() netip.AddrPort { return netip.AddrPortFrom(a.Addr(), a.port) }

func (a address) String() string { return a.AddrPort().String() }

// admit starts a session for a new socket.
func (l *Loop) admit(a arrival) {
	c := Conn{peer: addressOf(a.peer), sock: a.sock, slot: a.slot, interest: poller.Read, closeDeadline: never, awaitsHeader: a.awaitsHeader}
	if a.refusal == nil {
		c.Session, c.state = l.Shard.Open(a.game, nextBeat(l.now, l.conns.Len())), active
		l.group.log.Log(slog.LevelInfo, "connected", client(c.peer), slog.Int64("online", l.group.Counters.Players.Add(1)))
	} else {
		c.Session = l.refuse(*a.refusal, a.slot)
	}
	l.group.Counters.Connections.Add(1)
	if added := l.add(c); added != nil {
		l.advance(added)
	}
}

// refuse starts the session of a client that gets no game.
func (l *Loop) refuse(why wire.Goodbye, slot admission.Slot) *session.Session {
	return l.Shard.Refuse(why, l.now+policy.RefusalWait(slot))
}

// add gives a connection an index, and has epoll watch it. If that fails, it drops it and returns nil.
func (l *Loop) add(value Conn) *Conn {
	index, c := l.conns.Add()
	l.generation++
	*c = value
	c.token, c.Session.Conn = poller.Token{Index: index, Generation: l.generation}, index
	if c.sock == noSocket {
		return c
	}
	if err := l.poller.Add(int(c.sock), c.token, c.interest); err != nil {
		l.drop(c, err.Error())
		return nil
	}
	return c
}

// remove undoes add. c must not be used again.
func (l *Loop) remove(c *Conn) {
	l.timers.Cancel(c.token.Index)
	if c.sock != noSocket {
		l.poller.Remove(int(c.sock))
	}
	l.conns.Remove(c.token.Index)
}

// find returns nil if the token's connection has gone, even if its index is in use again.
func (l *Loop) find(token poller.Token) *Conn {
	if c := l.conns.At(token.Index); c.token == token {
		return c
	}
	return nil
}

// handleEvent is called when epoll reports c's socket.
func (l *Loop) handleEvent(c *Conn, ready poller.Ready) {
	var err error
	if ready&poller.Read != 0 && !c.peerClosed {
		err = l.read(c)
	}
	if ready&poller.Write != 0 && c.unsent != nil && err == nil {
		err = l.write(c, *c.unsent)
	}
	if err != nil {
		l.drop(c, err.Error())
		return
	}
	l.advance(c)
}

// handleTimeout is called when c's own timer fires.
func (l *Loop) handleTimeout(c *Conn) {
	if l.now >= l.closeBy || l.now >= c.closeDeadline && !l.extendDeadline(c) {
		l.closeStalled(c)
		return
	}
	c.throttled = c.throttled && l.now < c.inputLimit.ResumeAt()
	l.advance(c)
}

// advance is called after anything has happened to c or its session. It sends what is pending, unless
// that is in the backlog, and then either closes c, hands it to another loop, or sets what it waits for next.
func (l *Loop) advance(c *Conn) {
	if state := c.Session.State; state >= session.Handshaking && state <= session.Seeking {
		c = l.route(c)
		if c == nil {
			return
		}
	}
	if l.phase != serving && c.Session.BetweenGames() {
		l.Shard.End(c.Session, policy.Stopped)
	}
	if c.Session.Link() != session.Attached {
		l.advanceDetached(c)
		return
	}
	var err error
	if !l.backlog.keepsWaiting(c) {
		err = l.flush(c)
	}
	if err == nil && c.state == lingering && c.peerClosed {
		l.release(c)
		return
	}
	if err == nil {
		err = l.updateInterest(c)
	}
	if err != nil {
		l.drop(c, err.Error())
		return
	}

	next := min(c.closeDeadline, l.closeBy)
	if c.throttled {
		next = min(next, c.inputLimit.ResumeAt())
	}
	if next == never {
		l.timers.Cancel(c.token.Index)
	} else {
		l.timers.Set(c.token.Index, next)
	}
}

// updateInterest asks only for events that c can use up: level-triggered epoll repeats the others for ever.
func (l *Loop) updateInterest(c *Conn) error {
	var want poller.Ready
	if !c.peerClosed && !c.throttled {
		want |= poller.Read
	}
	if c.unsent != nil {
		want |= poller.Write
	}
	if want == c.interest {
		return nil
	}
	c.interest = want
	return l.poller.Modify(int(c.sock), c.token, want)
}

// noteEnding passes on the score of a game that has just ended. If the session has ended
// too, it stops counting c as a player, and logs why.
func (l *Loop) noteEnding(c *Conn) {
	if c.Session.HasGames() {
		l.group.handler.Store(l, c)
	}
	was := c.state
	if was >= flushing || c.Session.State != session.Ended {
		return
	}
	// This comes before the game over is sent, so that the client can come straight back.
	c.state, c.slot = flushing, l.group.gate.Finish(c.slot, c.peer.Addr())
	if was == refusing {
		return
	}
	if c.Session.Ending.Goodbye.Reason == wire.Invalid {
		l.group.Counters.BadMessages.Add(1)
	}
	l.group.logEnding(c, l.group.Counters.Players.Add(-1))
}

// drop closes c's socket at once, with nothing more sent. That ends its session, unless it can be resumed.
func (l *Loop) drop(c *Conn, cause string) {
	if l.Shard.Detach(c.Session, l.now) {
		l.closeSocket(c, cause)
		l.advanceDetached(c)
		return
	}
	l.Shard.End(c.Session, wire.Goodbye{Reason: wire.Left, Text: cause})
	l.noteEnding(c)
	l.release(c)
}

// release frees all that a connection holds, once its session has ended.
func (l *Loop) release(c *Conn) {
	if report := c.Session.Ending.Panic; report != "" { // counted last, since even encoding the ending can panic
		l.group.Counters.Panics.Add(1)
		l.group.log.Log(slog.LevelError, "a match panicked", client(c.peer), slog.String("panic", report)) // the released wording, which alerts may match
	}
	gone := *c
	l.remove(c)
	l.Shard.Close(gone.Session)
	if gone.sock != noSocket {
		gone.sock.Close()
	}
	l.group.gate.Return(gone.slot, gone.peer.Addr())
	l.group.Counters.Connections.Add(-1)
}
