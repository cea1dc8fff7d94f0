// Package inmem serves one session over an in-memory connection, for local play
// where there is no epoll.
//
// It holds no rules: it only lends a shard a clock and a pipe.
package inmem

import (
	"net"
	"sync"
	"time"

	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/shard"
	"netsnake/wire"
	"netsnake/wire/secure"
)

// Start starts a session, and returns the player's end of its connection.
// Closing that ends the session.
func Start(c *shard.Config) net.Conn {
	player, conn := net.Pipe()
	s := &server{conn: conn, started: time.Now(), gotInput: make(chan struct{}, 1), shard: shard.New(c, 0)}
	s.session = s.shard.Open(session.Listener{Mode: wire.Solo}, 0)
	go s.read()
	go s.write()
	return player
}

// A server never holds its lock across a read or write. A pipe has no buffer,
// and this is what lets a player send a key while a frame waits to be read.
type server struct {
	conn     net.Conn
	started  time.Time
	gotInput chan struct{} // wakes the writer; closed when the player has left

	mu      sync.Mutex
	shard   *shard.Shard
	session *session.Session
}

func (s *server) read() {
	defer close(s.gotInput)
	var decoder codec.Decoder
	var input [64]byte
	for {
		n, err := s.conn.Read(input[:])
		if err != nil {
			return
		}
		s.mu.Lock()
		err = s.shard.Input(s.session, &decoder, input[:n], time.Since(s.started), nil)
		s.mu.Unlock()
		if err != nil {
			return
		}
		select {
		case s.gotInput <- struct{}{}:
		default:
		}
	}
}

func (s *server) write() {
	defer s.conn.Close()
	for present := true; present; {
		out, ended, deadline := s.advance(time.Since(s.started))
		if len(out) > 0 { // even an empty write would wait for a reader
			if _, err := s.conn.Write(out); err != nil || ended {
				return
			}
		}
		select {
		case <-time.After(deadline - time.Since(s.started)):
		case _, present = <-s.gotInput:
		}
	}
}

// advance does what is due at now. A session that has not ended always has a deadline.
func (s *server) advance(now time.Duration) (out []byte, ended bool, deadline time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.session.State == session.Handshaking:
		handshake := s.shard.StartHandshake(s.session)
		handshake.Answer(secure.NewServerKey(secure.RandomKey(), false))
		s.shard.FinishHandshake(s.session, handshake)
	case s.session.State != session.Seeking:
	case s.session.Request.Resume != nil:
		s.shard.FindResumable(s.session) // which finds no other session
	default:
		s.shard.Enter(s.session, 0, now)
	}
	s.shard.Tick(now)
	out, _ = s.shard.Output(s.session)
	deadline, _ = s.shard.Deadline()
	return out, s.session.State == session.Ended, deadline
}
