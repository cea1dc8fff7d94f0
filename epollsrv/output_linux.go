package epollsrv

import (
	"bytes"
	"log/slog"
	"time"

	"netsnake/wire"
)

const (
	// stallLimit is how long a client may take nothing of what it is owed.
	stallLimit = 10 * time.Second

	// stallCheck is how long after a short write the kernel is asked about that.
	stallCheck = time.Second

	// lingerLimit is how long a socket stays open after game over. The client
	// may still be sending keys, which a closed socket would answer with a
	// reset, and on a reset Windows throws away what it has not yet read.
	lingerLimit = 2 * time.Second

	// A reset would also throw away what the kernel has yet to deliver, and cut
	// a frame short. While there is any, lingering is renewed this many times.
	maxRenewals = uint8(stallLimit/lingerLimit) - 1
)

// flush asks the match for nothing while a frame is part sent. The frames of
// that time are thereby skipped whole.
func (l *loop) flush(c *conn) error {
	if c.unsent != nil {
		l.finish(c)
		return nil
	}
	out, hasFrame := c.match.Output(l.encoder)
	l.finish(c)
	if hasFrame {
		l.ticks.frames.Add(1)
	}
	if len(out) > 0 {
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
		c.unsent, c.patience = bytes.Clone(b[n:]), l.now+stallCheck
	case n > 0:
		c.unsent, c.patience = b[n:], l.now+stallCheck
	}
	return nil
}

// renewPatience reports whether c, whose time is up, has earned more.
func (l *loop) renewPatience(c *conn) bool {
	if c.state == lingering {
		c.lingers++
		c.patience = l.now + lingerLimit
		return c.lingers <= maxRenewals && c.sock.Undelivered()
	}
	// Only the kernel knows: the socket fills some time after a client stops
	// reading, and a slow link can take much before it has room again.
	since, err := c.sock.SinceSent()
	c.patience = l.now + stallLimit - since
	return err == nil && since < stallLimit
}

// giveUp closes c, whose time is up. The kernel is left with whole frames and a
// game over, in case the client reads on.
func (l *loop) giveUp(c *conn) {
	const cause = "it stopped reading"
	if c.unsent != nil {
		if l.now < l.closeBy {
			l.counts.stalled.Add(1)
			l.log.Log(slog.LevelWarn, "dropped a stalled client", client(c.peer))
		}
		c.match.End(wire.Left, cause)
		c.sock.Widen()
		if l.write(c, c.unsent) == nil {
			_ = l.flush(c) // it is closed either way
		}
	}
	l.drop(c, cause)
}
