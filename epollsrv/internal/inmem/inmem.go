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
	"netsnake/epollsrv/internal/room"
	"netsnake/wire"
)

// Start starts a match, and returns the player's end of its connection.
// Closing that ends the match.
func Start(c *match.Config) net.Conn {
	player, conn := net.Pipe()
	s := &server{conn: conn, started: time.Now(), heard: make(chan struct{}, 1), match: match.New(c, wire.Solo, 0)}
	go s.read()
	go s.write(match.NewEncoder(c), room.NewLobby(c.Rooms()))
	return player
}

// A server never holds its lock across a read or write. A pipe has no buffer,
// and this is what lets a player send a key while a frame waits to be read.
type server struct {
	conn    net.Conn
	started time.Time
	heard   chan struct{} // input may have earned an answer; closed when the player has left

	mu    sync.Mutex
	match match.Match
}

func (s *server) read() {
	defer close(s.heard)
	var input [64]byte
	for {
		n, err := s.conn.Read(input[:])
		if err != nil {
			return
		}
		s.mu.Lock()
		s.match.Input(input[:n], time.Since(s.started), nil)
		s.mu.Unlock()
		select {
		case s.heard <- struct{}{}:
		default:
		}
	}
}

func (s *server) write(e *match.Encoder, lobby *room.Lobby) {
	defer s.conn.Close()
	for present := true; present; {
		s.mu.Lock()
		if _, _, seeks := s.match.Seeking(); seeks {
			s.match.Enter(lobby, time.Since(s.started))
		}
		s.match.Tick(time.Since(s.started))
		out, _ := s.match.Output(e)
		over, deadline := s.match.Over(), s.match.Deadline()
		s.mu.Unlock()

		if len(out) > 0 { // even an empty write would wait for a reader
			if _, err := s.conn.Write(out); err != nil || over {
				return
			}
		}
		select {
		case <-time.After(deadline - time.Since(s.started)):
		case _, present = <-s.heard:
		}
	}
}
