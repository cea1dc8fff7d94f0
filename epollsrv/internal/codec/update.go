package codec

import (
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/wire/live"
)

const (
	// checksumEvery is how many ticks a disagreement can go unnoticed.
	checksumEvery = 32

	// A solo game's events wait for the next pong, unless there are this many bytes of them.
	flushEventsAt = 256

	// A client that has not taken this many bytes of events gets a snapshot in their place.
	maxEventBytes = 4 << 10
)

// QueueEvents keeps a room's events for a live session's next update.
func QueueEvents(s *session.Session, events []game.Event) {
	l := s.Live
	if l.NeedsSnapshot {
		return
	}
	for _, e := range events {
		l.Events.Add(e)
	}
	s.Pending.Board = s.Pending.Board || len(l.Events) >= flushEventsAt
	if len(l.Events) > maxEventBytes {
		l.Events, l.NeedsSnapshot = nil, true
	}
}

// appendUpdate brings a live client up to date, and takes that as done. The session must
// have been given all of its room's events.
func (e *Encoder) appendUpdate(s *session.Session) {
	l, r := s.Live, s.Seat().Room()
	u := live.Update{Events: l.Events, HasPong: l.Pinged, Pong: live.Pong{Value: l.Ping}}
	if !s.Seat().ClientPaced() {
		u.Pong.Held = r.Now - l.PingedAt
		u.HasPong = u.HasPong && u.Pong.Held >= 0 // otherwise it missed this tick, and the next will answer it
	}
	whole := l.NeedsSnapshot || s.Pending.NewGame
	switch board := r.Board.(type) {
	case *game.Game:
		l.View = nil // the room may have been a world
		e.addGame(&u, board, l, whole)
	case *world.World:
		if l.View == nil {
			l.View = new(session.View)
		}
		u.Window, u.Events = e.windows.encode(board, s.Seat(), l.View, whole), nil
	}
	if u.Window == nil && u.Snapshot == nil && len(u.Events) == 0 && !u.HasChecksum && !u.HasPong {
		return
	}
	e.out = u.Append(e.out)
	l.Events, l.NeedsSnapshot, l.Pinged = l.Events[:0], false, l.Pinged && !u.HasPong
}

// addGame adds to an update the whole of a game, or else its checksum if that is due.
func (e *Encoder) addGame(u *live.Update, g *game.Game, l *session.Live, whole bool) {
	if !whole && g.Tick() < l.ChecksumTick+checksumEvery {
		return
	}
	e.replica, l.ChecksumTick = g.AppendReplica(e.replica[:0]), g.Tick()
	if whole {
		g.Record()
		u.Snapshot, u.Events = e.replica, nil
	} else {
		u.Checksum, u.HasChecksum = live.Checksum(e.replica), true
	}
}

func token(s *session.Session) string {
	if s.Live == nil {
		return ""
	}
	node, shard := s.Seat().Room().Home()
	return session.Token{Node: node, Shard: shard, Session: s.ID, Secret: s.Live.Secret.Text()}.Text()
}
