package loop

import (
	"log/slog"
	"net/netip"
	"time"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

// greetingWait is how long a refused client has to greet, and so learn why.
const greetingWait = 500 * time.Millisecond

var stopped = wire.Goodbye{Reason: wire.Stopping, Text: "the server stopped"}

// A conn's state only moves down this list, unless a late PROXY header has it refused.
type connState uint8

const (
	refusing  connState = iota // waiting to say no; it never becomes active
	active                     // it counts as a player
	flushing                   // its session has ended, and the last bytes are going out
	lingering                  // they have gone, and the client has yet to close
)

// A conn is one connection: a socket, its unsent bytes, and its limits. Only its loop touches it.
// While a live session waits for a resume, its conn stays, with no socket.
type conn struct {
	session *session.Session
	decoder codec.Decoder
	token   poller.Token

	unsent        *[]byte       // nil, or the rest of one Output: at most one frame and a few messages, or the scores
	closeDeadline time.Duration // when a stalled or lingering conn is closed, unless it has made progress
	inputLimit    rateLimiter

	sock         socket.Conn
	interest     poller.Ready // what epoll is watching for
	peer         address
	ticket       admission.Ticket
	state        connState
	lingerRounds uint8 // how often its lingering has been extended
	peerClosed   bool  // the client has closed its sending side
	throttled    bool  // its input came too fast, and reading is paused
	wasThrottled bool  // that has been logged
	backlogged   bool  // it is in the loop's backlog
	checking     bool  // its session's name has gone to be checked
	awaitsHeader bool  // see arrival
	search       searchState
}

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
func (l *loop) admit(a arrival) {
	c := conn{peer: addressOf(a.peer), sock: a.sock, ticket: a.ticket, interest: poller.Read, closeDeadline: never, awaitsHeader: a.awaitsHeader}
	if a.refusal == nil {
		c.session, c.state = l.shard.Open(a.game, l.now), active
		l.server.log.Log(slog.LevelInfo, "connected", client(c.peer), slog.Int64("online", l.server.Counters.Players.Add(1)))
	} else {
		c.session = l.refuse(*a.refusal, a.ticket)
	}
	l.server.Counters.Connections.Add(1)
	if added := l.add(c); added != nil {
		l.advance(added)
	}
}

// refuse starts the session of a client that gets no game.
func (l *loop) refuse(why wire.Goodbye, ticket admission.Ticket) *session.Session {
	if ticket == admission.AwaitGreeting {
		return l.shard.Refuse(why, l.now+greetingWait)
	}
	return l.shard.Refuse(why, l.now)
}

// add gives a connection a slot, and has epoll watch it. If that fails, it drops it and returns nil.
func (l *loop) add(value conn) *conn {
	slot, c := l.conns.Add()
	l.generation++
	*c = value
	c.backlogged = false // it may have been in the backlog of the loop that it comes from
	c.token, c.session.Conn = poller.Token{Slot: slot, Generation: l.generation}, slot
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
func (l *loop) remove(c *conn) {
	l.timers.Cancel(c.token.Slot)
	if c.sock != noSocket {
		l.poller.Remove(int(c.sock))
	}
	l.conns.Remove(c.token.Slot)
}

// find returns nil if the token's connection has gone, even if its slot is in use again.
func (l *loop) find(token poller.Token) *conn {
	if c := l.conns.At(token.Slot); c.token == token {
		return c
	}
	return nil
}

// handleEvent is called when epoll reports c's socket.
func (l *loop) handleEvent(c *conn, ready poller.Ready) {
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
func (l *loop) handleTimeout(c *conn) {
	if l.now >= l.closeBy || l.now >= c.closeDeadline && !l.extendDeadline(c) {
		l.closeStalled(c)
		return
	}
	c.throttled = c.throttled && l.now < c.inputLimit.resumeAt()
	l.advance(c)
}

// advance is called after anything has happened to c or its session. It sends what is pending,
// and then either closes c, hands it to another loop, or sets what it waits for next.
func (l *loop) advance(c *conn) {
	if c.session.State == session.Checking && !c.checking {
		l.startCheck(c)
	}
	if c.session.State == session.Seeking && c.session.Request.Resume == nil {
		l.endIfBanned(c, c.client())
	}
	if c.session.State == session.Seeking && c.search != searching {
		if home := l.home(c.session.Request); home != l {
			l.transferTo(c, home)
			return
		}
		if c = l.enter(c); c == nil {
			return
		}
	}
	if l.phase != serving && c.session.BetweenGames() {
		l.shard.End(c.session, stopped)
	}
	if c.session.Link() != session.Attached {
		l.advanceDetached(c)
		return
	}
	err := l.flush(c)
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
		next = min(next, c.inputLimit.resumeAt())
	}
	if next == never {
		l.timers.Cancel(c.token.Slot)
	} else {
		l.timers.Set(c.token.Slot, next)
	}
}

// updateInterest asks only for events that c can use up: level-triggered epoll repeats the others for ever.
func (l *loop) updateInterest(c *conn) error {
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
func (l *loop) noteEnding(c *conn) {
	l.submitGame(c)
	was := c.state
	if was >= flushing || c.session.State != session.Ended {
		return
	}
	// This comes before the game over is sent, so that the client can come straight back.
	c.state, c.ticket = flushing, l.server.admission.Finish(c.ticket, c.peer.Addr())
	if was == refusing {
		return
	}
	if c.session.Ending.Goodbye.Reason == wire.Invalid {
		l.server.Counters.BadMessages.Add(1)
	}
	l.logEnding(c, l.server.Counters.Players.Add(-1))
}

// drop closes c's socket at once, with nothing more sent. That ends its session, unless it can be resumed.
func (l *loop) drop(c *conn, cause string) {
	if l.shard.Detach(c.session, l.now) {
		l.closeSocket(c, cause)
		l.advanceDetached(c)
		return
	}
	l.shard.End(c.session, wire.Goodbye{Reason: wire.Left, Text: cause})
	l.noteEnding(c)
	l.release(c)
}

// release frees all that a connection holds, once its session has ended.
func (l *loop) release(c *conn) {
	if report := c.session.Ending.Panic; report != "" { // counted last, since even encoding the ending can panic
		l.server.Counters.Panics.Add(1)
		l.server.log.Log(slog.LevelError, "a match panicked", client(c.peer), slog.String("panic", report)) // the released wording, which alerts may match
	}
	gone := *c
	l.remove(c)
	l.shard.Close(gone.session)
	if gone.sock != noSocket {
		gone.sock.Close()
	}
	l.server.admission.Return(gone.ticket, gone.peer.Addr())
	l.server.Counters.Connections.Add(-1)
}
