package loop

import (
	"log/slog"

	"netsnake/game"
	"netsnake/wire"
)

// logSeat records that c has entered a shared room.
func (l *loop) logSeat(c *conn) {
	event, request := "seated", c.session.Request
	if request.Watch {
		event = "watching"
	}
	l.server.log.Log(slog.LevelInfo, event, client(c.peer), slog.String("mode", string(c.session.Seat().Room().Mode)),
		optional("room", request.Room), optional("name", request.Name))
}

// logEnding records why c's session has ended, and how many are still online.
func (l *loop) logEnding(c *conn, online int64) {
	event, s := "game over", c.session
	if s.Ending.Goodbye.Reason == wire.Left {
		event = "left"
	}
	var score, mode, speed, name slog.Attr // each is left out, unless it is set
	if snake := s.Snake(); snake.Fate != game.Absent {
		r := s.Seat().Room()
		score, mode, speed = slog.Int("score", snake.Score), slog.String("mode", string(r.Mode)), slog.String("speed", string(r.Speed))
	}
	if s.Name() != wire.Anonymous {
		name = slog.String("name", s.Name())
	}
	l.server.log.Log(slog.LevelInfo, event, client(c.peer), score, slog.String("cause", s.Cause()),
		slog.Int64("online", online), mode, speed, name)
}

func client(peer address) slog.Attr { return slog.String("client", peer.String()) }

// optional is left out of the log if value is empty.
func optional(key, value string) slog.Attr {
	if value == "" {
		return slog.Attr{}
	}
	return slog.String(key, value)
}
