package server

import (
	"net/netip"
	"slices"
	"time"

	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

func clientOf(c *loop.Conn) store.Client {
	who := c.Session.Player()
	return store.Client{
		Name:      wire.NameKey(who.Name),
		ShownName: wire.NameKey(c.Session.Name()),
		Guest:     who.Status.Guest(),
		Key:       who.Key,
		Addr:      c.Peer().Addr(),
	}
}

// banOn returns what to tell a client that is banned, or nil.
func (s *Server) banOn(who store.Client) *wire.Goodbye {
	if s.store == nil {
		return nil
	}
	if ban, banned := s.store.Summary().BanOn(who, time.Now()); banned {
		return new(ban.Goodbye())
	}
	return nil
}

func (s *Server) banOnAddress(addr netip.Addr) *wire.Goodbye {
	return s.banOn(store.Client{Addr: addr})
}

// Screen is part of loop.Handler.
func (s *Server) Screen(l *loop.Loop, c *loop.Conn) {
	if goodbye := s.banOn(clientOf(c)); goodbye != nil {
		l.Shard.End(c.Session, *goodbye)
	}
}

// storeChanged publishes the tables, takes up the key, and sends away those who have just been banned, here or by another server.
func (s *Server) storeChanged(before, after *store.Summary) {
	s.scores.publish()
	s.useStoredKey(after.Key)
	if slices.Equal(before.Bans, after.Bans) {
		return
	}
	for _, ban := range after.Bans {
		if !ban.Kick && ban.InForce(time.Now()) && !slices.Contains(before.Bans, ban) {
			s.Kick(ban.Target, 0, ban.Goodbye())
		}
	}
}
