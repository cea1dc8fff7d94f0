package loop

import (
	"log/slog"

	"netsnake/epollsrv/internal/session"
	"netsnake/game"
	"netsnake/wire"
)

// logSeat records that c has entered a shared room.
func (g *Group) logSeat(c *Conn) {
	event, request := "seated", c.Session.Request
	if request.Watch {
		event = "watching"
	}
	g.log.Log(slog.LevelInfo, event, client(c.peer), slog.String("mode", string(c.Session.Seat().Room().Mode)),
		optional("room", request.Room), nameOf(c.Session))
}

// logEnding records why c's session has ended, and how many are still online.
func (g *Group) logEnding(c *Conn, online int64) {
	event, s := "game over", c.Session
	switch reason := s.Ending.Goodbye.Reason; {
	case reason == wire.Answered:
		event = "answered"
	case reason == wire.Left, reason != "" && s.Snake().Fate == game.Absent: // it had no game
		event = "left"
	}
	var score, mode, speed slog.Attr // each is left out, unless it is set
	if snake := s.Snake(); snake.Fate != game.Absent {
		r := s.Seat().Room()
		score, mode, speed = slog.Int("score", snake.Score), slog.String("mode", string(r.Mode)), slog.String("speed", string(r.Speed))
	}
	g.log.Log(slog.LevelInfo, event, client(c.peer), score, slog.String("cause", s.Cause()),
		slog.Int64("online", online), mode, speed, nameOf(s))
}

func client(peer address) slog.Attr { return slog.String("client", peer.String()) }

// optional is left out of the log if value is empty.
func optional(key, value string) slog.Attr {
	if value == "" {
		return slog.Attr{}
	}
	return slog.String(key, value)
}

// nameOf is left out of the log for a player who has none.
func nameOf(s *session.Session) slog.Attr {
	if s.Name() == wire.Anonymous {
		return slog.Attr{}
	}
	return slog.String("name", s.Name())
}
