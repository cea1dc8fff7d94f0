// Package link owns the connection for one game: opening it, reading frames,
// sending keys, and leaving in a way that the original server survives.
//
// It knows nothing of what a frame shows.
package link

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"netsnake/wire"
)

const (
	// answerLimit bounds the wait for a connection, and again for its first frame.
	answerLimit = 5 * time.Second

	// silenceLimit is longer than the longest delay that netsnaked allows.
	silenceLimit = 15 * time.Second

	// leaveLimit bounds the wait for a server to notice that we have left.
	leaveLimit = time.Second

	// backlog is how many frames wait for a busy screen before the oldest go.
	backlog = 16
)

// A Link is the connection for one game.
type Link struct {
	// First is the game's first frame. Every later one is of the same size.
	First wire.Frame

	server  string
	conn    net.Conn
	decoder *wire.Decoder
	frames  chan wire.Frame
	err     error
	closed  chan struct{}
}

// Dial starts a game on the server at addr.
func Dial(addr string) (*Link, error) {
	conn, err := net.DialTimeout("tcp", addr, answerLimit) // with TCP_NODELAY, by default
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return nil, fmt.Errorf("connect to %s: cannot find that host: %s", addr, dns.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w (is a server running there?)", addr, rootCause(err))
	}
	return Open(conn, addr)
}

// Open takes conn over, and waits for its first frame. Errors call the other
// end by the name server.
func Open(conn net.Conn, server string) (*Link, error) {
	l := &Link{
		server:  server,
		conn:    conn,
		decoder: wire.NewDecoder(conn),
		frames:  make(chan wire.Frame, backlog),
		closed:  make(chan struct{}),
	}
	var err error
	if l.First, err = l.next(answerLimit); err != nil {
		_ = conn.Close()
		return nil, l.explainNoGame(err)
	}
	go l.read()
	return l, nil
}

// Frames delivers the frames after the first. It is closed when the game ends.
func (l *Link) Frames() <-chan wire.Frame { return l.frames }

// Err says why Frames was closed: nil for a game over, or else what went wrong.
func (l *Link) Err() error { return l.err }

// Send sends one key, in one write.
func (l *Link) Send(code int32) {
	_, _ = l.conn.Write(wire.AppendWord(nil, code)) // the reader reports a broken link
}

// Leave ends the game, if it has not ended, and closes the connection.
//
// A plain close with frames still coming would be answered with a reset, and
// that can kill the original server with SIGPIPE. So Leave closes our side
// first, and goes on reading for a moment.
func (l *Link) Leave() {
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
func (l *Link) read() {
	defer close(l.frames)
	defer close(l.closed)
	defer l.conn.Close()
	for {
		f, err := l.next(silenceLimit)
		if err == nil && len(f.Cells) != len(l.First.Cells) {
			err = fmt.Errorf("its map changed from %d cells to %d", len(l.First.Cells), len(f.Cells))
		}
		if err != nil {
			l.err = l.explainEnd(err)
			return
		}
		if len(l.frames) == backlog {
			select {
			case <-l.frames:
			default:
			}
		}
		l.frames <- f
	}
}

func (l *Link) next(limit time.Duration) (wire.Frame, error) {
	_ = l.conn.SetReadDeadline(time.Now().Add(limit)) // fails only when closed, and then so does the read
	f, err := l.decoder.Next()
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = fmt.Errorf("it sent no frame for %v", limit)
	case errors.Is(err, io.EOF):
		err = errors.New("it closed the connection")
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("it closed the connection inside a frame")
	case errors.Is(err, wire.ErrLength):
		err = fmt.Errorf("it does not speak Snake: %w", err)
	default:
		err = rootCause(err)
	}
	return f, err
}

func (l *Link) explainNoGame(err error) error {
	if errors.Is(err, wire.ErrGameOver) {
		return fmt.Errorf("no game from %s: it refused us (it may be full, or shutting down)", l.server)
	}
	return fmt.Errorf("no game from %s: %w (check the address and port)", l.server, err)
}

func (l *Link) explainEnd(err error) error {
	if errors.Is(err, wire.ErrGameOver) {
		return nil
	}
	return fmt.Errorf("lost %s: %w", l.server, err)
}

// rootCause strips the addresses and syscall names in which package net wraps an error.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
