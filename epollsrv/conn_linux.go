package epollsrv

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"net/netip"
	"time"

	"netsnake/epollsrv/internal/match"
	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

const (
	// stallLimit is how long a client may take nothing of what it is owed.
	stallLimit = 10 * time.Second

	// lingerLimit is how long a socket stays open after game over. The client
	// may still be sending keys, which a closed socket would answer with a
	// reset, and on a reset Windows throws away what it has not yet read.
	lingerLimit = 2 * time.Second

	// A reset would also throw away what the kernel has yet to deliver, and cut
	// a frame short. While there is any, lingering is renewed this many times.
	maxRenewals = uint8(stallLimit/lingerLimit) - 1
)

// A conn's state only ever moves down this list.
type state uint8

const (
	playing   state = iota
	finishing       // the match is over, and its last bytes are going out
	lingering       // they have gone, and the client has yet to close
)

// A conn is one client. Only its loop touches it.
type conn struct {
	match match.Match
	peer  netip.AddrPort
	token poller.Token

	unsent   []byte        // the rest of one Output: at most one frame, and a few messages
	patience time.Duration // when a stalled or lingering conn is dropped

	sock     socket.Conn
	watching poller.Ready
	state    state
	peerDone bool  // it has closed its side
	lingers  uint8 // how often its lingering has been renewed
}

// admit starts a match for a new socket.
func (l *loop) admit(a arrival) {
	m, err := match.New(l.matches, a.mode, l.now)
	if err != nil {
		l.log.Log(slog.LevelError, "cannot start a game", slog.String("error", err.Error()))
		a.sock.Close()
		return
	}
	c := &conn{match: m, peer: a.peer, sock: a.sock, watching: poller.Read, patience: never}
	l.conns.add(c)
	l.counts.connections.Add(1)
	l.log.Log(slog.LevelInfo, "connected", c.client(), slog.Int64("online", l.counts.players.Add(1)))

	if err := l.poller.Add(int(c.sock), c.token, c.watching); err != nil {
		l.drop(c, err.Error())
		return
	}
	l.advance(c)
}

// ready handles an event on c's socket.
func (l *loop) ready(c *conn, ready poller.Ready) {
	var err error
	if ready&poller.Read != 0 && !c.peerDone {
		err = l.read(c)
	}
	if ready&poller.Write != 0 && c.unsent != nil && err == nil {
		err = l.write(c, c.unsent)
	}
	if err != nil {
		l.drop(c, err.Error())
		return
	}
	l.advance(c)
}

// due handles c's timer.
func (l *loop) due(c *conn) {
	switch {
	case l.now < min(c.patience, l.closeBy):
		c.match.Tick(l.now)
	case l.now < l.closeBy && c.state == lingering && c.lingers < maxRenewals && c.sock.Undelivered():
		c.patience = l.now + lingerLimit
		c.lingers++
	default:
		l.drop(c, "it stopped reading")
		return
	}
	l.advance(c)
}

func (l *loop) read(c *conn) error {
	n, err := c.sock.Read(l.input[:])
	switch {
	case errors.Is(err, io.EOF):
		// It may still be reading, so it still gets whole frames and an ending.
		c.peerDone = true
		l.leave(c, "it closed the connection")
	case err != nil:
		return err
	case c.state == playing:
		var seen func(int32, bool)
		if l.log.Enabled(slog.LevelDebug) {
			seen = func(word int32, turned bool) {
				l.log.Log(slog.LevelDebug, "key", c.client(), slog.Int("code", int(word)), slog.Bool("turned", turned))
			}
		}
		c.match.Input(l.input[:n], l.now, seen)
	}
	return nil
}

// write sends b in one call, since the original client reads a length word with
// a single recv. It keeps whatever does not fit.
func (l *loop) write(c *conn, b []byte) error {
	n, err := c.sock.Write(b)
	switch {
	case err != nil:
		return err
	case n == len(b):
		c.unsent, c.patience = nil, never
	case c.unsent == nil: // b is the loop's buffer
		c.unsent, c.patience = bytes.Clone(b[n:]), l.now+stallLimit
	case n > 0:
		c.unsent, c.patience = b[n:], l.now+stallLimit
	}
	return nil
}

// advance follows everything that happens to c. It sends what is owed, and
// then either closes c or sets what it waits for next.
func (l *loop) advance(c *conn) {
	if c.match.Over() {
		l.finish(c, "game over")
	}
	err := l.flush(c)
	if err == nil {
		err = l.watch(c)
	}
	switch {
	case err != nil:
		l.drop(c, err.Error())
	case c.state == lingering && c.peerDone:
		l.release(c)
	case c.state == playing:
		l.timers.Set(c.token.Slot, min(c.patience, c.match.Deadline()))
	default:
		l.timers.Set(c.token.Slot, min(c.patience, l.closeBy))
	}
}

// flush asks the match for nothing while a frame is part sent. The frames of
// that time are thereby skipped whole.
func (l *loop) flush(c *conn) error {
	if c.unsent != nil {
		return nil
	}
	if out := c.match.Output(l.encoder); len(out) > 0 {
		if err := l.write(c, out); err != nil {
			return err
		}
	}
	if c.state == finishing && c.unsent == nil {
		c.state, c.patience = lingering, l.now+lingerLimit
		return c.sock.CloseWrite()
	}
	return nil
}

// watch asks only for events that c can use up: epoll repeats the others for ever.
func (l *loop) watch(c *conn) error {
	var want poller.Ready
	if !c.peerDone {
		want |= poller.Read
	}
	if c.unsent != nil {
		want |= poller.Write
	}
	if want == c.watching || want == 0 { // with nothing to wait for, c is about to close
		return nil
	}
	c.watching = want
	return l.poller.Modify(int(c.sock), c.token, want)
}

// finish takes c, whose match is over, out of play and logs why, unless that has been done.
func (l *loop) finish(c *conn, event string) {
	if c.state != playing {
		return
	}
	c.state = finishing
	mode, speed := c.match.Kind()
	l.log.Log(slog.LevelInfo, event, c.client(), slog.Int("score", c.match.Snake().Score), slog.String("cause", c.match.Cause()),
		slog.Int64("online", l.counts.players.Add(-1)), slog.String("mode", string(mode)), slog.String("speed", string(speed)))
}

func (l *loop) leave(c *conn, cause string) {
	c.match.End(wire.Left, cause)
	l.finish(c, "left")
}

// drop closes c with no more ado.
func (l *loop) drop(c *conn, cause string) {
	l.leave(c, cause)
	l.release(c)
}

func (l *loop) release(c *conn) {
	l.timers.Cancel(c.token.Slot)
	l.poller.Remove(int(c.sock))
	c.sock.Close()
	l.conns.remove(c)
	l.counts.connections.Add(-1)
}

func (c *conn) client() slog.Attr { return slog.String("client", c.peer.String()) }
