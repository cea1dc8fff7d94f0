package shard

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"netsnake/epollsrv/internal/archive"
	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// A testServer does for a script what a loop does for sockets.
type testServer struct {
	*Shard
	t              testing.TB
	conns          []*testConn
	ticks, skipped int
}

type testConn struct {
	*scriptClient
	decoder    codec.Decoder
	session    *session.Session // nil once its last bytes have gone
	gameNumber int              // of the latest that was taken for the store
	logged     bool             // its ending is in the transcript
}

func newTestServer(t testing.TB, s settings) *testServer {
	c := &Config{Config: room.Config{Dialect: s.dialect, Delay: scriptDelay, MinDelay: scriptMinDelay, Seed: &s.seed, Bots: s.bots, BotWait: scriptBotWait, Today: sameDay}}
	if s.scores != nil {
		c.Scores, c.Ranked = func() []byte { return s.scores }, true
	}
	return &testServer{Shard: New(c, 0), t: t}
}

// restart replaces all of the server's state with what it has written out.
func (s *testServer) restart() {
	s.Shard = reload(s.t, s.Shard)
	for _, c := range s.conns {
		saved, err := archive.Save(c.decoder.Serialize)
		c.decoder, c.session = codec.Decoder{}, nil
		if err := errors.Join(err, archive.Load(saved, c.decoder.Serialize)); err != nil {
			s.t.Fatal(err)
		}
	}
	for restored := range s.Sessions() {
		s.conns[restored.Conn].session = restored
	}
}

func (s *testServer) add(c *testConn, now time.Duration) {
	c.session.Conn = int32(len(s.conns))
	s.conns = append(s.conns, c)
	s.advance(c, now)
}

func (s *testServer) connect(c *scriptClient, mode wire.Mode, now time.Duration) {
	s.add(&testConn{scriptClient: c, session: s.Open(session.Listener{Mode: mode}, now)}, now)
}

func (s *testServer) refuse(c *scriptClient, why wire.Goodbye, deadline time.Duration) {
	s.add(&testConn{scriptClient: c, session: s.Refuse(why, deadline), logged: true}, 0)
}

// with calls f, unless the client's session has been closed.
func (s *testServer) with(client *scriptClient, now time.Duration, f func(*testConn)) {
	c := s.conns[slices.IndexFunc(s.conns, func(c *testConn) bool { return c.scriptClient == client })]
	if c.session != nil {
		f(c)
		s.advance(c, now)
	}
}

func (s *testServer) input(c *scriptClient, b []byte, now time.Duration) {
	s.with(c, now, func(c *testConn) { _ = s.Input(c.session, &c.decoder, b, now, nil) })
}

func (s *testServer) end(c *scriptClient, why wire.Goodbye, now time.Duration) {
	s.with(c, now, func(c *testConn) { s.End(c.session, why) })
}

func (s *testServer) rank(c *scriptClient, rank int, now time.Duration) {
	s.with(c, now, func(c *testConn) { s.Rank(c.session, c.gameNumber, store.Outcome{Rank: rank}) })
}

func (s *testServer) flush(c *scriptClient, now time.Duration) { s.with(c, now, func(*testConn) {}) }

func (s *testServer) advance(c *testConn, now time.Duration) {
	if c.session.State == session.Seeking {
		c.session = s.Import(s.Export(c.session)) // as if its room were on another loop
		s.Enter(c.session, 0, now)
	}
	if !c.stalled {
		out, _ := s.Output(c.session)
		c.received = append(c.received, out...)
	}
	games, number := c.session.TakeGames()
	c.gameNumber = number
	for _, game := range games {
		table := game.Table
		c.notes = append(c.notes, fmt.Sprintf("scored %d as %s in {%s %s %d %d%s}", game.Points, game.Name, table.Mode, table.Speed, table.Rows, table.Cols, table.Level))
	}
	if c.session.State != session.Ended {
		return
	}
	if !c.logged {
		c.logged = true
		c.notes = append(c.notes, fmt.Sprintf("ended with %d: %s%s", c.session.Snake().Score, c.session.Cause(), c.session.Ending.Panic))
	}
	if !c.stalled {
		s.Close(c.session)
		c.session = nil
	}
}

func (s *testServer) deadline() (time.Duration, bool) { return s.Deadline() }

func (s *testServer) tick(now time.Duration) {
	for when, ok := s.Deadline(); ok && when <= now; when, ok = s.Deadline() {
		report := s.Tick(now)
		if report.Ticked {
			s.ticks++
		}
		s.skipped += report.Skipped
		for _, changed := range report.Sessions {
			s.advance(s.conns[changed.Conn], now)
		}
	}
}

func (s *testServer) status() string {
	text := fmt.Sprintf("%d rooms, %d ticks, %d frames skipped", s.Lobby().SharedRooms.Load(), s.ticks, s.skipped)
	for _, c := range s.conns {
		if c.session != nil && c.session.Playing() {
			r := c.session.Seat().Room()
			text += fmt.Sprintf(", %s plays %s %s as %s", c.name, r.Mode, r.Speed, c.session.Name())
		}
		if c.session != nil && c.session.Idle() {
			text += fmt.Sprintf(", %s is idle", c.name)
		}
	}
	return text
}
