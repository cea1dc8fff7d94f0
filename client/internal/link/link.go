// Package link owns the connection for one game: parsing the address, dialing,
// reading, sending, and leaving in a way that the original server survives.
//
// It knows nothing of what a frame or an update shows.
package link

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"time"

	"netsnake/client/internal/panics"
	"netsnake/game/i18n"
	"netsnake/wire"
	"netsnake/wire/live"
)

const (
	// connectTimeout bounds the wait for a connection, and again for its first frame.
	connectTimeout = 5 * time.Second

	// idleTimeout is longer than the longest delay that netsnaked allows. A paused game has a heartbeat.
	idleTimeout = wire.MaxDelay + 5*time.Second

	// leaveTimeout bounds the wait for a server to notice that we have left.
	leaveTimeout = time.Second

	// writeTimeout is reached only by a server that has long stopped reading.
	writeTimeout = time.Second
)

// A Link is the connection for one game.
type Link struct {
	queue
	name   string // of the server, for errors
	cancel func()
	dialed chan struct{}
	conn   net.Conn // set before dialed is closed, unless dialing failed
	closed chan struct{}

	// These belong to the reader: when the server must next be heard from, and how long it was given.
	deadline time.Time
	timeout  time.Duration
}

// Start connects in the background, and sends hello first. However that goes,
// the last event is an End.
func Start(dial Dialer, to Target, hello []byte, catcher *panics.Catcher) *Link {
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	l := &Link{queue: newQueue(), name: cmp.Or(to.Addr, "the local server"), cancel: cancel, dialed: make(chan struct{}), closed: make(chan struct{})}
	catcher.Go(func() {
		defer close(l.closed)
		err := l.connect(ctx, dial, to, hello)
		if err == nil {
			err = l.read()
		}
		l.end(err)
	})
	return l
}

func (l *Link) connect(ctx context.Context, dial Dialer, to Target, hello []byte) error {
	defer close(l.dialed)
	defer l.cancel()
	conn, err := dial(ctx, to)
	if err != nil {
		return i18n.Errorf("connect to %s: %w", l.name, err)
	}
	l.conn = conn
	if len(hello) > 0 {
		l.Send(hello)
	}
	return nil
}

// Send sends b in one write. Call it only once a frame or message has arrived.
func (l *Link) Send(b []byte) {
	_ = l.conn.SetWriteDeadline(time.Now().Add(writeTimeout))
	_, _ = l.conn.Write(b) // the reader reports a broken link
}

// setReadTimeout gives the server this long to send its next frame.
func (l *Link) setReadTimeout(timeout time.Duration) {
	l.deadline, l.timeout = time.Now().Add(timeout), timeout
	_ = l.conn.SetReadDeadline(l.deadline) // fails only when closed, and then so does the read
}

// dialGrace is how long Leave lets a dial finish. One that is cancelled just as it succeeds ends in a plain close.
const dialGrace = 250 * time.Millisecond

// Leave ends the game, if it has not ended, and closes the connection.
//
// A plain close with frames still coming would be answered with a reset, and
// that can kill the original server with SIGPIPE. So Leave closes our side
// first, and goes on reading for a moment.
func (l *Link) Leave() {
	select {
	case <-l.dialed:
	case <-time.After(dialGrace):
	}
	l.cancel()
	<-l.dialed
	if l.conn == nil {
		return
	}
	if half, ok := l.conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		select {
		case <-l.closed:
		case <-time.After(leaveTimeout):
		}
	}
	_ = l.conn.Close()
	<-l.closed
}

// read never waits for the screen. The original server forgets a player 2 s
// after game over, and a key or a close from then on can crash it, so the
// connection has to close as soon as that word arrives. After a result it
// stays open until Leave, since the client has yet to acknowledge that.
func (l *Link) read() error {
	started, goodbye, keepOpen := false, wire.Goodbye{}, false
	defer func() {
		if !keepOpen {
			l.conn.Close()
		}
	}()
	l.setReadTimeout(connectTimeout)
	for decoder := live.NewDecoder(suspendAwareReader{l}); ; {
		p, err := decoder.Receive()
		if err != nil {
			return l.explainEnd(err, started, goodbye)
		}
		switch m := p.Message.(type) {
		case nil:
			started = true
			l.setReadTimeout(idleTimeout)
		case wire.Welcome:
			started = false
		case wire.Result:
			keepOpen = true
		case wire.Goodbye:
			goodbye = m
		}
		if err := l.add(Event{Message: p.Message, Update: p.Update, Frame: p.Frame}); err != nil {
			return l.explainEnd(err, started, goodbye)
		}
	}
}

// A suspendAwareReader retries a read whose deadline passed while this process was
// stopped, since that silence was not the server's fault.
type suspendAwareReader struct{ *Link }

func (r suspendAwareReader) Read(b []byte) (int, error) {
	const stoppedIfLateBy = 250 * time.Millisecond
	n, err := r.conn.Read(b)
	if errors.Is(err, os.ErrDeadlineExceeded) && time.Since(r.deadline) > stoppedIfLateBy {
		r.setReadTimeout(r.timeout)
		return r.conn.Read(b)
	}
	return n, err
}
