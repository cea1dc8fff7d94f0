package epollsrv

import (
	"log/slog"
	"net/netip"

	"netsnake/game"
	"netsnake/wire"
)

// logSeat records that c has entered a room.
func (l *loop) logSeat(c *conn, watching bool) {
	event := "seated"
	if watching {
		event = "watching"
	}
	request := c.match.Request()
	mode, _ := c.match.Kind()
	l.log.Log(slog.LevelInfo, event, client(c.peer), slog.String("mode", string(mode)),
		optional("room", request.Room), optional("name", request.Name))
}

// logEnding records why c's match is over, and how many are still online.
func (l *loop) logEnding(c *conn, online int64) {
	event, ending := "game over", c.match.Ending()
	if ending.Reason == wire.Left {
		event = "left"
	}
	var score, mode, speed slog.Attr // left out, unless it had a snake
	if s := c.match.Snake(); s.Fate != game.Absent {
		m, v := c.match.Kind()
		score, mode, speed = slog.Int("score", s.Score), slog.String("mode", string(m)), slog.String("speed", string(v))
	}
	l.log.Log(slog.LevelInfo, event, client(c.peer), score, slog.String("cause", ending.Text),
		slog.Int64("online", online), mode, speed, optional("name", c.match.Request().Name))
}

func client(peer netip.AddrPort) slog.Attr { return slog.String("client", peer.String()) }

// optional is left out of the log if value is empty.
func optional(key, value string) slog.Attr {
	if value == "" {
		return slog.Attr{}
	}
	return slog.String(key, value)
}
