package shard

import (
	"fmt"
	"testing"
	"time"

	"netsnake/epollsrv/internal/match"
	"netsnake/epollsrv/internal/room"
	"netsnake/wire"
)

// A testServer does for a script what a loop does for sockets.
type testServer struct {
	config         *match.Config
	lobby          *room.Lobby
	encoder        *match.Encoder
	conns          []*testConn
	ticks, skipped int
}

type testConn struct {
	*scriptClient
	match.Match
	ended bool
}

func newTestServer(_ testing.TB, s settings) *testServer {
	c := &match.Config{Dialect: s.dialect, Delay: scriptDelay, MinDelay: scriptMinDelay, Seed: &s.seed, RankSeeded: true, Bots: s.bots, BotWait: scriptBotWait}
	if s.scores != nil {
		c.Scores = func() []byte { return s.scores }
	}
	return &testServer{config: c, lobby: room.NewLobby(c.Rooms()), encoder: match.NewEncoder(c)}
}

func (s *testServer) conn(client *scriptClient) *testConn {
	for _, c := range s.conns {
		if c.scriptClient == client {
			return c
		}
	}
	return nil
}

func (s *testServer) connect(c *scriptClient, mode wire.Mode, now time.Duration) {
	s.conns = append(s.conns, &testConn{scriptClient: c, Match: match.New(s.config, mode, now)})
	s.flush(c, now)
}

func (s *testServer) refuse(c *scriptClient, why wire.Goodbye, deadline time.Duration) {
	s.conns = append(s.conns, &testConn{scriptClient: c, Match: match.Refuse(s.config, why, deadline), ended: true})
}

func (s *testServer) input(c *scriptClient, b []byte, now time.Duration) {
	if m := s.conn(c); !m.Over() {
		m.Input(b, now, nil)
		s.flush(c, now)
	}
}

func (s *testServer) end(c *scriptClient, why wire.Goodbye, now time.Duration) {
	s.conn(c).End(why.Reason, why.Text)
	s.flush(c, now)
}

func (s *testServer) rank(c *scriptClient, rank int, now time.Duration) {
	s.conn(c).Rank(rank)
	s.flush(c, now)
}

func (s *testServer) flush(client *scriptClient, now time.Duration) {
	c := s.conn(client)
	if _, _, seeks := c.Seeking(); seeks {
		c.Enter(s.lobby, now)
	}
	if !c.stalled {
		out, _ := c.Output(s.encoder)
		c.received = append(c.received, out...)
	}
	if table, entry, ok := c.Claim(); ok {
		c.notes = append(c.notes, fmt.Sprintf("scored %d as %s in %v", entry.Score, entry.Name, table))
	}
	if c.Over() && !c.ended {
		c.ended = true
		c.notes = append(c.notes, fmt.Sprintf("ended with %d: %s%s", c.Snake().Score, c.Ending().Text, c.Ending().Panic))
	}
}

func (s *testServer) next() (next *testConn) {
	for _, c := range s.conns {
		if !c.Over() && (next == nil || c.Deadline() < next.Deadline()) {
			next = c
		}
	}
	return next
}

func (s *testServer) deadline() (time.Duration, bool) {
	if c := s.next(); c != nil {
		return c.Deadline(), true
	}
	return 0, false
}

func (s *testServer) tick(now time.Duration) {
	for c := s.next(); c != nil && c.Deadline() <= now; c = s.next() {
		move := c.Tick(now)
		if move.Made {
			s.ticks++
		}
		if move.Skipped {
			s.skipped++
		}
		s.flush(c.scriptClient, now)
	}
}

func (s *testServer) status() string {
	text := fmt.Sprintf("%d rooms, %d ticks, %d frames skipped", s.lobby.Rooms.Load(), s.ticks, s.skipped)
	for _, c := range s.conns {
		if mode, speed := c.Kind(); c.Playing() {
			text += fmt.Sprintf(", %s plays %s %s as %s", c.name, mode, speed, c.Name())
		}
		if c.Idle() {
			text += fmt.Sprintf(", %s is idle", c.name)
		}
	}
	return text
}
