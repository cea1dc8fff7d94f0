package match

import (
	"netsnake/epollsrv/internal/room"
	"netsnake/wire"
)

// debts is the set of things that a player has yet to be sent.
type debts uint16

const (
	owesWelcome debts = 1 << iota
	owesJoined
	owesScores
	owesRoster
	owesFrame
	owesAte // a meal that no frame has shown yet
	owesPause
	owesCount
	owesEnd
)

func (d debts) when(condition bool) debts {
	if condition {
		return d
	}
	return 0
}

// Output returns what the player is owed, which may be nothing: at most one
// frame, and one message of each type or the scores. The bytes are good until e is next used.
func (m *Match) Output(e *Encoder) (out []byte, hasFrame bool) {
	if m.owed == 0 {
		return nil, false
	}
	m.encode(e)
	if m.owed != 0 { // it panicked, and now owes the ending for that
		m.encode(e)
	}
	return e.out, e.hasFrame
}

func (m *Match) encode(e *Encoder) {
	defer m.contain()
	if m.stage == seated && m.owed&owesFrame != 0 {
		m.follow(m.deadline) // a frame shows the room as it is now, so its ate flag must too
	}
	owed := m.owed
	e.out, e.hasFrame = e.out[:0], owed&owesFrame != 0
	if m.greeted {
		m.encodeOpening(e)
	}
	if e.hasFrame {
		e.appendFrame(m.view(), owed&owesAte != 0)
	}
	if m.greeted {
		m.encodeClosing(e)
	}
	if owed&owesEnd != 0 {
		e.out = wire.AppendWord(e.out, wire.GameOver)
	}
	m.owed = 0
}

// encodeOpening appends the messages that go before a frame.
func (m *Match) encodeOpening(e *Encoder) {
	if m.owed&owesWelcome != 0 {
		e.out = append(e.out, e.welcome...)
	}
	if m.owed&owesScores != 0 {
		e.out = append(e.out, m.config.Scores()...)
	}
	if m.owed&owesJoined != 0 {
		joined := wire.Joined{Mode: modes[m.mode], Speed: speeds[m.speed]}
		if seat := m.seat(); seat != nil {
			joined = seat.Joined()
		}
		e.appendMessage(joined)
	}
	if m.owed&owesRoster != 0 {
		e.appendMessage(m.seat().Roster())
	}
}

// encodeClosing appends the messages that go after a frame.
func (m *Match) encodeClosing(e *Encoder) {
	if m.owed&owesPause != 0 {
		e.appendMessage(wire.Pause{Paused: m.stage == paused})
	}
	if m.owed&owesCount != 0 && m.countdown() > 0 {
		e.appendMessage(wire.Countdown{Count: m.countdown()})
	}
	if m.owed&owesEnd != 0 {
		e.appendMessage(m.lastMessage())
	}
}

func (m *Match) countdown() int {
	switch m.stage {
	case counting:
		return int(m.count)
	case seated:
		return m.seat().Count()
	}
	return 0
}

func (m *Match) view() view {
	if m.game != nil {
		return view{game: m.game, shown: 1, own: m.game.Snake(0), delay: m.delay()}
	}
	g, shown := m.seat().Game()
	return view{game: g, shown: shown, own: m.seat().Snake(), delay: g.Delay(), numbered: m.greeted}
}

func (m *Match) lastMessage() wire.Message {
	if m.ending != nil {
		return m.ending.Goodbye
	}
	result := room.Outcome(m.Snake())
	if seat := m.seat(); seat != nil {
		result = seat.Result()
	}
	result.Rank = m.guest.rank
	return result
}
