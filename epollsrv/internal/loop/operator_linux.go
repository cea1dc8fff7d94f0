package loop

import (
	"slices"
	"time"

	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// Clients is part of operator.Server.
func (s *Server) Clients() []operator.Client {
	return askLoops(s, func(l *loop) (clients []operator.Client) {
		for c := range l.conns.All() {
			if c.state == active {
				clients = append(clients, c.describe())
			}
		}
		return clients
	})
}

func (c *conn) describe() operator.Client {
	s, player := c.session, c.session.Player()
	client := operator.Client{Addr: c.peer.String(), Name: player.Name, Key: player.Key, Status: player.Status, Score: s.Snake().Score, Away: s.Link() != session.Attached}
	if seat := s.Seat(); seat != nil {
		client.Mode, client.Room, client.Watching = seat.Room().Mode, seat.Room().Name(), seat.Watching()
	}
	return client
}

// Kick is part of operator.Server.
func (s *Server) Kick(target store.Target, port uint16, why wire.Goodbye) []operator.Client {
	return askLoops(s, func(l *loop) (kicked []operator.Client) {
		var sessions []*session.Session
		for c := range l.conns.All() {
			if c.state == active && (port == 0 || port == c.peer.port) && target.Matches(c.client()) {
				kicked, sessions = append(kicked, c.describe()), append(sessions, c.session)
				l.shard.End(c.session, why)
			}
		}
		l.addToBacklog(sessions)
		return kicked
	})
}

func (c *conn) client() store.Client {
	who := c.session.Player()
	return store.Client{Name: wire.NameKey(who.Name), ShownName: wire.NameKey(c.session.Name()), Guest: who.Status.Guest(), Key: who.Key, Addr: c.peer.Addr()}
}

func (s *Server) banOn(who store.Client) (_ store.Ban, ok bool) {
	if s.store == nil {
		return store.Ban{}, false
	}
	return s.store.Summary().BanOn(who, time.Now())
}

func (l *loop) endIfBanned(c *conn, who store.Client) bool {
	ban, banned := l.server.banOn(who)
	if banned {
		l.shard.End(c.session, ban.Goodbye())
	}
	return banned
}

// Say is part of operator.Server.
func (s *Server) Say(text string) (told int) {
	return len(askLoops(s, func(l *loop) []*session.Session {
		sessions := l.shard.Notify(text)
		l.addToBacklog(sessions)
		return sessions
	}))
}

// storeChanged publishes the tables, and sends away those who have just been banned, here or by another server.
func (s *Server) storeChanged(before, after *store.Summary) {
	s.scores.publish()
	if slices.Equal(before.Bans, after.Bans) {
		return
	}
	for _, ban := range after.Bans {
		if !ban.Kick && ban.InForce(time.Now()) && !slices.Contains(before.Bans, ban) {
			s.Kick(ban.Target, 0, ban.Goodbye())
		}
	}
}
