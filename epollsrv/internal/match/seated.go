package match

import (
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/game"
	"netsnake/wire"
)

// maxEarly is as many turns as a snake can queue.
const maxEarly = 3

// A guest is what only a greeted player or a shared game needs. A classic solo
// game, of which there may be many thousands, has none.
type guest struct {
	wire.Join
	watching bool
	early    []game.Direction // keys that came while it was seeking
	seat     *room.Seat
	rank     int
}

func (m *Match) seek(request wire.Join, watching bool, now time.Duration) {
	m.guest = &guest{Join: request, watching: watching}
	m.game, m.stage, m.deadline = nil, seeking, now
}

// seekAsClassic asks for a public room, in the listener's mode.
func (m *Match) seekAsClassic(now time.Duration) { m.seek(wire.Join{Mode: modes[m.mode]}, false, now) }

// Seeking reports whether the match is waiting for Enter, and for which room.
// Until then it is in no Lobby, and may be handed to another goroutine.
func (m *Match) Seeking() (request wire.Join, watching, seeks bool) {
	if m.stage != seeking {
		return request, false, false
	}
	return m.guest.Join, m.guest.watching, true
}

// Enter finds a seat for a match that is seeking. From then on it belongs to l's goroutine.
func (m *Match) Enter(l *room.Lobby, now time.Duration) {
	defer m.contain()
	g, fallback := m.guest, modes[m.mode]
	if !fallback.Shared() {
		fallback = wire.Duel
	}
	var seat *room.Seat
	if g.watching {
		seat = l.Watch(wire.Watch{Mode: g.Mode, Room: g.Room})
	} else {
		seat = l.Join(g.Join, fallback, now)
	}
	if refused, why := seat.Over(); refused {
		m.End(why.Reason, why.Text)
		return
	}

	g.seat, m.stage = seat, seated
	m.setKind(seat.Joined().Mode, wire.Normal)
	for _, d := range g.early {
		seat.Turn(d)
	}
	m.owed |= owesJoined
	m.follow(now)
}

// Idle reports whether the match is only waiting for somebody else to come.
func (m *Match) Idle() bool { return m.stage == seated && m.guest.seat.Idle() }

// seat returns nil unless the match has been in a room.
func (m *Match) seat() *room.Seat {
	if m.guest == nil {
		return nil
	}
	return m.guest.seat
}

// follow catches up with the room, which another's Tick may have moved on.
func (m *Match) follow(now time.Duration) (skipped bool) {
	seat := m.guest.seat
	news := seat.TakeNews()
	skipped = news.Frame && m.owed&owesFrame != 0
	m.owed |= owesFrame.when(news.Frame) | owesAte.when(news.Ate) | owesRoster.when(news.Roster) | owesCount.when(news.Count)
	m.deadline = seat.Deadline()

	over, why := seat.Over()
	fate := seat.Snake().Fate
	switch {
	case why.Reason != "":
		m.End(why.Reason, why.Text)
	case over:
		// A fatal move has no frame, and the room no longer shows the moves before it.
		m.owed &^= owesRoster | owesCount | owesFrame.when(fate != game.Playing && fate != game.Won && !seat.Watching())
		m.conclude(now)
	case fate == game.Absent && !m.greeted: // the original client wants a head in every frame
		m.owed &^= owesFrame
	}
	return skipped
}

// unseat leaves the room, if the match is in one.
func (m *Match) unseat() {
	if m.stage == seated {
		m.guest.seat.Leave()
		m.owed &^= owesFrame | owesRoster | owesCount
	}
}
