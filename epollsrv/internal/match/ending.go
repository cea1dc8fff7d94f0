package match

import (
	"fmt"
	"runtime/debug"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// An Ending is why a match ended, when its game did not.
type Ending struct {
	wire.Goodbye
	Panic string // the value and the stack, if a panic ended it
}

// Refuse returns a match that has no game. Until the deadline it waits for the
// client's first word, since only a client that greets can be told why.
func Refuse(c *Config, why wire.Goodbye, deadline time.Duration) Match {
	return Match{config: c, stage: refusing, ending: &Ending{Goodbye: why}, deadline: deadline}
}

// End stops the match where it stands, unless it is over. A greeted player is told why.
// The score so far still counts.
func (m *Match) End(reason wire.Reason, text string) {
	if m.stage == over {
		return
	}
	defer m.contain()
	if m.stage != refusing && m.stage != ranking {
		m.unseat()
		m.ending = &Ending{Goodbye: wire.Goodbye{Reason: reason, Text: text}}
		m.unclaimed = reason != wire.Failed && m.ranked()
	}
	m.finish()
}

func (m *Match) finish() {
	m.stage = over
	m.owed |= owesEnd
}

// contain must be deferred. It turns a panic into the end of this match, and of its room.
// The game is past trusting by then, so no more is asked of it.
func (m *Match) contain() {
	if value := recover(); value != nil {
		m.ending = &Ending{wire.Goodbye{Reason: wire.Failed, Text: "the server had a fault"}, fmt.Sprintf("%v\n%s", value, debug.Stack())}
		if seat := m.seat(); seat != nil {
			seat.Fail(m.ending.Goodbye)
		}
		m.game, m.guest, m.unclaimed = nil, nil, false
		m.owed &= owesWelcome
		m.finish()
	}
}

// Over reports whether the match has ended. It may still owe output.
func (m *Match) Over() bool { return m.stage == over }

// Ending says why the match is over. It has no reason if the game was played to
// its end, and its text is then the snake's fate.
func (m *Match) Ending() Ending {
	if m.ending != nil {
		return *m.ending
	}
	text := m.Snake().Fate.String()
	if seat := m.seat(); seat != nil && (seat.Watching() || seat.Snake().Fate == game.Playing) {
		text = "the duel ended"
	}
	return Ending{Goodbye: wire.Goodbye{Text: text}}
}
