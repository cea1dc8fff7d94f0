package match

import (
	"netsnake/game"
	"netsnake/wire"
)

// debts is the set of things that a player has yet to be sent.
type debts uint8

const (
	owesWelcome debts = 1 << iota
	owesJoined
	owesFrame
	owesAte // a meal that no frame has shown yet
	owesPause
	owesCount
	owesEnd
)

var causes = map[game.Fate]wire.Cause{game.HitWall: wire.HitWall, game.HitSnake: wire.HitSelf, game.Won: wire.Won}

// Output returns what the player is owed, which may be nothing: at most one
// frame, and one message of each type. The bytes are good until e is next used.
func (m *Match) Output(e *Encoder) (out []byte, hasFrame bool) {
	if m.owed == 0 {
		return nil, false
	}
	if m.encode(e); m.owed != 0 { // it panicked, and now owes the ending for that
		m.encode(e)
	}
	return e.out, e.hasFrame
}

func (m *Match) encode(e *Encoder) {
	defer m.contain()
	owed := m.owed
	e.out, e.hasFrame = e.out[:0], owed&owesFrame != 0
	if owed&owesWelcome != 0 {
		e.appendMessage(wire.Welcome{Version: 1, Dialect: m.config.Dialect, Modes: modes})
	}
	if owed&owesJoined != 0 {
		e.appendMessage(wire.Joined{Mode: modes[m.mode], Speed: speeds[m.speed]})
	}
	if owed&owesFrame != 0 {
		e.appendFrame(m.game, m.delay(), owed&owesAte != 0)
	}
	if owed&owesPause != 0 {
		e.appendMessage(wire.Pause{Paused: m.stage == paused})
	}
	if owed&owesCount != 0 && m.stage == counting {
		e.appendMessage(wire.Countdown{Count: int(m.count)})
	}
	if owed&owesEnd != 0 {
		if m.greeted {
			e.appendMessage(m.lastMessage())
		}
		e.out = wire.AppendWord(e.out, wire.GameOver)
	}
	m.owed = 0
}

func (m *Match) lastMessage() wire.Message {
	if m.ending != nil {
		return m.ending.Goodbye
	}
	s := m.Snake()
	return wire.Result{Cause: causes[s.Fate], Score: s.Score, Length: s.Length, Heading: int(s.Heading)}
}
