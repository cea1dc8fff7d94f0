package server

import (
	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// Clients is part of operator.Server.
func (s *Server) Clients() []operator.Client {
	return loop.Ask(s.Group, func(l *loop.Loop) (clients []operator.Client) {
		for c := range l.Conns() {
			clients = append(clients, describe(c))
		}
		return clients
	})
}

func describe(c *loop.Conn) operator.Client {
	s, player := c.Session, c.Session.Player()
	client := operator.Client{
		Addr:   c.Peer().String(),
		Name:   player.Name,
		Key:    player.Key,
		Status: player.Status,
		Score:  s.Snake().Score,
		Away:   s.Link() != session.Attached,
	}
	if seat := s.Seat(); seat != nil {
		client.Mode, client.Room = seat.Room().Mode, seat.Room().Name()
		client.Watching, client.Waiting = s.Request.Watch, seat.Watching() && !s.Request.Watch
	}
	return client
}

// Kick is part of operator.Server.
func (s *Server) Kick(target store.Target, port uint16, why wire.Goodbye) []operator.Client {
	return loop.Ask(s.Group, func(l *loop.Loop) (kicked []operator.Client) {
		var sessions []*session.Session
		for c := range l.Conns() {
			if (port == 0 || port == c.Peer().Port()) && target.Matches(clientOf(c)) {
				kicked, sessions = append(kicked, describe(c)), append(sessions, c.Session)
				l.Shard.End(c.Session, why)
			}
		}
		l.ServeSoon(sessions...)
		return kicked
	})
}

// Say is part of operator.Server.
func (s *Server) Say(text string) (told int) {
	return len(loop.Ask(s.Group, func(l *loop.Loop) []*session.Session {
		sessions := l.Shard.Notify(text)
		l.ServeSoon(sessions...)
		return sessions
	}))
}
