package server

import (
	"log/slog"
	"runtime"
	"sync/atomic"

	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/shard"
	"netsnake/wire"
	"netsnake/wire/secure"
)

// waitingHandshakes is a few seconds' work. A client beyond them is told that the server is full.
// It is a variable so that a test need not fill it.
var waitingHandshakes = 8192

var tooManyHandshakes = wire.Goodbye{Reason: wire.Full, Text: "the server is too busy just now"}

// A handshaker answers handshakes on one goroutine, so that a flood of them takes no loop's time, and at most one processor's.
type handshaker struct {
	key   atomic.Pointer[secure.ServerKey]
	queue chan *waitingHandshake
}

type waitingHandshake struct {
	*shard.Handshake
	conn loop.Ref
}

// startHandshaker starts with a key that lasts only as long as the server.
func startHandshaker() *handshaker {
	h := &handshaker{queue: make(chan *waitingHandshake, waitingHandshakes)}
	h.key.Store(secure.NewServerKey(secure.RandomKey(), false))
	go func() {
		for next := range h.queue {
			next.Answer(h.key.Load())
			next.conn.Do(func(l *loop.Loop, c *loop.Conn) { l.Shard.FinishHandshake(c.Session, next.Handshake) })
			runtime.Gosched() // the loop that has just been woken may be waiting for this processor
		}
	}()
	return h
}

func (h *handshaker) close() { close(h.queue) }

// Handshake is part of loop.Handler.
func (s *Server) Handshake(l *loop.Loop, c *loop.Conn) {
	select {
	case s.handshakes.queue <- &waitingHandshake{l.Shard.StartHandshake(c.Session), l.Later(c)}:
	default:
		l.Shard.End(c.Session, tooManyHandshakes)
	}
}

// Key returns what clients know the server by.
func (s *Server) Key() secure.Server { return s.handshakes.key.Load().Server }

// useStoredKey takes up the store's key. It may be this server's own, another node's, or a backup's.
func (s *Server) useStoredKey(stored []byte) {
	was := s.handshakes.key.Load()
	if len(stored) != secure.KeySize || was.Lasting && was.Private() == [secure.KeySize]byte(stored) {
		return
	}
	key := secure.NewServerKey([secure.KeySize]byte(stored), true)
	s.handshakes.key.Store(key)
	if was.Lasting {
		s.Log.Log(slog.LevelWarn, "the server's key has changed", slog.String("key", key.Fingerprint))
	}
}
