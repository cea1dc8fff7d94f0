package model

// An Event is something that has just happened in a Game, to which a page may react.
type Event struct {
	Kind EventKind
	From Board  // with OwnMoved and RivalsMoved: the board before the move
	Gain int    // with Ate and Scored: in score
	Text string // with Announced and Refused

	Round Round // with RoundEnded
}

// An EventKind says what an Event is.
type EventKind uint8

// The kinds of event.
const (
	Restarted   EventKind = iota // the server has discarded the game that connecting began, or sent the player on
	Shown                        // the game has become Visible
	Reseated                     // a player who stays has been given a snake, or has lost it
	CountedDown                  // the countdown shows a new number
	OwnMoved
	RivalsMoved
	Ate
	Dashed         // the player's snake has begun to
	Scored         // a rival has crashed into it, and earned it points
	Stood          // the player's snake has begun to stand
	LifeEnded      // see Game.Last
	LifeUnranked   // the server has said why that life has no rank
	StageChanged   // of the series
	RoundEnded     // of the series, or one had when the player came
	Refused        // the server has not obeyed a command
	Announced      // by the server's operator
	OptionsIgnored // the server has turned out to have no choice of mode or speed
	TurnsIgnored   // see Game.IgnoresTurns
	Ended          // see Game.Outcome
	RankSettled    // the wait of Game.AwaitsRank is over
)

// Emit notes an event that has nothing to it but its kind.
func (g *Game) Emit(kind EventKind) { g.events = append(g.events, Event{Kind: kind}) }

// TakeEvents returns the events since the last call, the oldest first.
func (g *Game) TakeEvents() []Event {
	events := g.events
	g.events = nil
	return events
}
