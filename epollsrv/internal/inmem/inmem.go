// Package inmem runs one match over an in-memory connection, for local play
// where there is no epoll.
//
// It holds no rules: it only lends the match a clock and a pipe.
package inmem

import (
	"net"
	"sync"
	"time"

	"netsnake/epollsrv/internal/match"
)

// Start starts a match, and returns the player's end of its connection.
// Closing that ends the match.
func Start(c *match.Config) (net.Conn, error) {
	m, err := match.New(c, 0)
	if err != nil {
		return nil, err
	}
	player, conn := net.Pipe()
	s := &server{conn: conn, match: m, left: make(chan struct{})}
	go s.readKeys()
	go s.writeFrames(match.NewEncoder(c), time.Now())
	return player, nil
}

// A server never holds its lock across a read or write. A pipe has no buffer,
// and this is what lets a player send a key while a frame waits to be read.
type server struct {
	conn net.Conn
	left chan struct{}

	mu    sync.Mutex
	match match.Match
}

func (s *server) readKeys() {
	defer close(s.left)
	var keys [64]byte
	for {
		n, err := s.conn.Read(keys[:])
		if err != nil {
			return
		}
		s.mu.Lock()
		s.match.Input(keys[:n], nil)
		s.mu.Unlock()
	}
}

func (s *server) writeFrames(e *match.Encoder, start time.Time) {
	defer s.conn.Close()
	for {
		s.mu.Lock()
		s.match.Tick(time.Since(start))
		out, over, deadline := s.match.Output(e), s.match.Over(), s.match.Deadline()
		s.mu.Unlock()

		if _, err := s.conn.Write(out); err != nil || over {
			return
		}
		select {
		case <-time.After(deadline - time.Since(start)):
		case <-s.left:
			return
		}
	}
}
