package loop

import (
	"context"
	"fmt"
	"slices"
	"time"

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

// A searchState says whether the cluster has been asked where a conn's game is.
type searchState uint8

const (
	unsearched searchState = iota
	searching
	searched
)

// searchFor is not ok if a request is for this node, whatever the others have. It is called on the request's home loop.
func (l *loop) searchFor(r *session.Request) (s operator.Search, ok bool) {
	switch lobby := l.shard.Lobby(); {
	case r.Resume != nil:
		s.Tag = r.Resume.Node
	case r.ID != 0:
		s.Tag = room.NodeOf(r.ID)
	case r.Room != "":
		return operator.Search{Room: wire.NameKey(r.Room), Watch: r.Watch}, !lobby.Has(r.Room)
	case r.JoinsPublicDuel():
		return operator.Search{CanMove: r.CanMove}, lobby.WaitingDuels.Load() == 0
	}
	return s, s.Tag != 0 && s.Tag != l.server.cluster.Tag()
}

// startSearch reports whether c has to wait for the cluster's answer. It then either is sent to another node, or goes on seeking here.
func (l *loop) startSearch(c *conn) (waits bool) {
	s := l.server
	if s.cluster == nil || c.search != unsearched {
		return false
	}
	search, ok := l.searchFor(c.session.Request)
	if !ok || s.searches.Load() >= maxSearches {
		return false
	}
	c.search = searching
	s.searches.Add(1)
	token, greeted := c.token, c.session.Greeted
	answer := func(place operator.Place) {
		l.answer(token, func(c *conn) {
			if c.session.Greeted != greeted { // the answer is for the game that a late greeting has discarded
				return
			}
			c.search = searched
			if place.Addr != "" && c.session.State == session.Seeking {
				text := fmt.Sprintf("that game is on %s, so connect there", place.Addr)
				l.shard.End(c.session, wire.Goodbye{Reason: wire.Moved, Text: text, Node: place.Addr, ProxyPort: place.ProxyPort})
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
	c := operator.Census{Rooms: s.loops[0].shard.Lobby().Directory()}
	c.Rooms.Players = int(s.Counters.Players.Load())
	c.Names = askLoops(s, func(l *loop) []string { return l.shard.Lobby().Names() })
	c.DuelWaits = slices.ContainsFunc(s.loops, func(l *loop) bool { return l.counts().WaitingDuels.Load() > 0 })
	return c
}
