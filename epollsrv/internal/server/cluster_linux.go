package server

import (
	"context"
	"fmt"
	"slices"
	"time"

	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
)

const (
	// maxSearches bounds the questions that are waiting for the cluster. A client beyond them stays on this node.
	maxSearches = 1024

	// roomLookupLimit replaces lookupLimit for a named room, since giving up may open a second room of that name.
	// With the check of the player's name, it stays within the 5 s that a client waits for its first frame.
	roomLookupLimit = 3 * time.Second
)

// searchFor is not ok if a request is for this node, whatever the others have. It is called on the request's home loop.
func searchFor(r *session.Request, lobby *room.Lobby, ownTag int32) (s operator.Search, ok bool) {
	switch {
	case r.Resume != nil:
		s.Tag = r.Resume.Node
	case r.ID != 0:
		s.Tag = room.NodeOf(r.ID)
	case r.Room != "":
		return operator.Search{Room: wire.NameKey(r.Room), Watch: r.Watch && !r.Opens}, !lobby.Has(r.Room)
	case r.JoinsPublicDuel():
		return operator.Search{CanMove: r.CanMove}, lobby.WaitingDuels.Load() == 0
	}
	return s, s.Tag != 0 && s.Tag != ownTag
}

// Locate is part of loop.Handler. A session that has to wait is then either sent to another node, or goes on seeking here.
func (s *Server) Locate(l *loop.Loop, c *loop.Conn) (waits bool) {
	if s.cluster == nil {
		return false
	}
	search, ok := searchFor(c.Session.Request, l.Shard.Lobby(), s.cluster.Tag())
	if !ok || s.searches.Load() >= maxSearches {
		return false
	}
	s.searches.Add(1)
	conn, greeted := l.Later(c), c.Session.Greeted
	answer := func(place operator.Place) {
		conn.Do(func(l *loop.Loop, c *loop.Conn) {
			if c.Session.Greeted != greeted { // the answer is for the game that a late greeting has discarded
				return
			}
			c.Located()
			if place.Addr != "" && c.Session.State == session.Seeking {
				text := fmt.Sprintf("that game is on %s, so connect there", place.Addr)
				l.Shard.End(c.Session, wire.Goodbye{Reason: wire.Moved, Text: text, Node: place.Addr, ProxyPort: place.ProxyPort})
			}
		})
	}
	limit := lookupLimit
	if search.Room != "" {
		limit = roomLookupLimit
	}
	go func() {
		defer s.searches.Add(-1)
		ctx, cancel := context.WithTimeout(context.Background(), limit)
		defer cancel()
		inTime := context.AfterFunc(ctx, func() { answer(operator.Place{}) }) // Locate can overrun while it connects
		if place := s.cluster.Locate(ctx, search); inTime() {
			answer(place)
		}
	}()
	return true
}

// Census is part of operator.Server.
func (s *Server) Census() operator.Census {
	c := operator.Census{Rooms: s.Loops[0].Shard.Lobby().Directory()}
	c.Rooms.Players = int(s.Counters.Players.Load())
	c.Names = loop.Ask(s.Group, func(l *loop.Loop) []string { return l.Shard.Lobby().Names() })
	c.DuelWaits = slices.ContainsFunc(s.Loops, func(l *loop.Loop) bool { return countsOf(l).WaitingDuels.Load() > 0 })
	return c
}
