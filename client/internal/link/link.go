// Package link owns the connection for one game: opening it, reading from it,
// sending on it, and leaving in a way that the original server survives.
//
// It knows nothing of what a frame shows.
package link

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"time"

	"netsnake/client/internal/crash"
	"netsnake/wire"
)

const (
	// answerLimit bounds the wait for a connection, and again for its first frame.
	answerLimit = 5 * time.Second

	// silenceLimit is longer than the longest delay that netsnaked allows.
	silenceLimit = wire.MaxDelay + 5*time.Second

	// pauseLimit stands in for silenceLimit while the game is paused.
	pauseLimit = wire.MaxPause + silenceLimit

	// leaveLimit bounds the wait for a server to notice that we have left.
	leaveLimit = time.Second

	// sendLimit is reached only by a server that has long stopped reading.
	sendLimit = time.Second
)

// A Server is where a game can be had.
type Server struct {
	Name string // for errors
	Dial func(context.Context) (net.Conn, error)
}

// Remote returns the server at addr.
func Remote(addr string) Server {
	// Go sets TCP_NODELAY itself. The probes find a dead link in 15 s, even in a pause.
	d := net.Dialer{KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 5 * time.Second, Interval: 2 * time.Second, Count: 5}}
	return Server{addr, func(ctx context.Context) (net.Conn, error) {
		conn, err := d.DialContext(ctx, "tcp", addr)
		return conn, explainDial(err)
	}}
}

// A Link is the connection for one game.
type Link struct {
	queue
	server Server
	cancel func()
	dialed chan struct{}
	conn   net.Conn // set before dialed is closed, unless dialing failed
	closed chan struct{}
	due    atomic.Pointer[deadline]
}

// A deadline is when the server must next be heard from, and how long it was given.
type deadline struct {
	at    time.Time
	limit time.Duration
}

// Start connects in the background, and sends hello first. However that goes,
// the last event is an End.
func Start(server Server, hello []byte) *Link {
	ctx, cancel := context.WithTimeout(context.Background(), answerLimit)
	l := &Link{queue: newQueue(), server: server, cancel: cancel, dialed: make(chan struct{}), closed: make(chan struct{})}
	crash.Go(func() {
		defer close(l.closed)
		err := l.dial(ctx, hello)
		if err == nil {
			err = l.read()
		}
		l.end(err)
	})
	return l
}

func (l *Link) dial(ctx context.Context, hello []byte) error {
	defer close(l.dialed)
	defer l.cancel()
	conn, err := l.server.Dial(ctx)
	if err != nil {
		return fmt.Errorf("connect to %s: %w", l.server.Name, err)
	}
	l.conn = conn
	if len(hello) > 0 {
		l.Send(hello)
	}
	return nil
}

// Send sends b in one write. Call it only once a frame or message has arrived.
func (l *Link) Send(b []byte) {
	if due := l.due.Load(); due != nil && due.limit == pauseLimit { // the player has resumed, so an answer is due
		l.expect(silenceLimit)
	}
	_ = l.conn.SetWriteDeadline(time.Now().Add(sendLimit))
	_, _ = l.conn.Write(b) // the reader reports a broken link
}

// expect gives the server this long for its next frame.
func (l *Link) expect(limit time.Duration) {
	due := &deadline{time.Now().Add(limit), limit}
	l.due.Store(due)
	_ = l.conn.SetReadDeadline(due.at) // fails only when closed, and then so does the read
}

// Leave ends the game, if it has not ended, and closes the connection.
//
// A plain close with frames still coming would be answered with a reset, and
// that can kill the original server with SIGPIPE. So Leave closes our side
// first, and goes on reading for a moment.
func (l *Link) Leave() {
	l.cancel()
	<-l.dialed
	if l.conn == nil {
		return
	}
	if half, ok := l.conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		select {
		case <-l.closed:
		case <-time.After(leaveLimit):
		}
	}
	_ = l.conn.Close()
	<-l.closed
}

// read never waits for the screen. The original server forgets a player 2 s
// after game over, and a key or a close from then on can crash it, so the
// connection has to close as soon as that word arrives.
func (l *Link) read() error {
	defer l.conn.Close()
	started, goodbye := false, ""
	l.expect(answerLimit)
	for decoder := wire.NewDecoder(fairReader{l}); ; {
		f, m, err := decoder.Receive()
		if err != nil {
			return l.explainEnd(err, started, goodbye)
		}
		switch m := m.(type) {
		case nil:
			started = true
			l.expect(silenceLimit)
		case wire.Welcome:
			started = false
		case wire.Goodbye:
			goodbye = m.Text
		case wire.Pause:
			if m.Paused {
				l.expect(pauseLimit)
			} else {
				l.expect(silenceLimit)
			}
		}
		if err := l.add(Event{Frame: f, Message: m}); err != nil {
			return l.explainEnd(err, started, goodbye)
		}
	}
}

// A fairReader does not blame the server for time in which this process was stopped.
type fairReader struct{ *Link }

func (r fairReader) Read(b []byte) (int, error) {
	const overslept = 250 * time.Millisecond
	n, err := r.conn.Read(b)
	if due := r.due.Load(); errors.Is(err, os.ErrDeadlineExceeded) && time.Since(due.at) > overslept {
		r.expect(min(due.limit, silenceLimit))
		return r.conn.Read(b)
	}
	return n, err
}
