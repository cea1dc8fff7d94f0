// Package match owns a game with its player: bytes and time go in, and bytes
// and the next deadline come out.
//
// It makes no syscall and reads no clock. A time is a duration since any
// moment that the caller likes.
package match

import (
	"fmt"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// timerSlack is lateness that is never a stall: epoll counts in whole milliseconds.
const timerSlack = 2 * time.Millisecond

// A stage says what a match's deadline is for.
type stage uint8

const (
	moving   stage = iota // the next tick
	welcomed              // giving up on a join
	counting              // the next beat of the countdown
	paused                // giving up on the pause
	over
)

// A Match is one player's game. It follows the classic protocol, unless the
// player's first word is the greeting.
//
// It queues no output. It remembers only what is owed, so a caller that is slow
// to ask gets the newest frame, and skips the rest whole.
type Match struct {
	config   *Config
	game     *game.Game
	mode     wire.Mode
	speed    wire.Speed
	deadline time.Duration
	input    wire.InputDecoder
	goodbye  *wire.Goodbye // why it ended, unless the game itself did

	stage   stage
	owed    debts
	count   uint8
	greeted bool
}

// New starts a match at now. Its first frame, of the snake at rest, is owed at
// once. The mode is what the player gets without asking for another.
func New(c *Config, mode wire.Mode, now time.Duration) (Match, error) {
	m := Match{config: c}
	if err := m.newGame(mode, wire.Normal); err != nil {
		return Match{}, err
	}
	m.deadline = now + m.delay()
	return m, nil
}

func (m *Match) newGame(mode wire.Mode, speed wire.Speed) error {
	g, err := game.New(m.config.rules(mode), m.config.seed())
	if err != nil {
		return err
	}
	m.game, m.mode, m.speed = g, mode, speed
	m.owed |= owesFrame
	return nil
}

func (m *Match) delay() time.Duration { return m.speed.Scale(m.game.Delay()) }

// Input takes bytes from the player, split in any way. If seen is not nil, it
// is called with each key and whether that queued a turn.
func (m *Match) Input(b []byte, now time.Duration, seen func(key int32, turned bool)) {
	err := m.input.Feed(b, func(in wire.Input) {
		switch {
		case m.stage == over:
		case in.Greeted:
			m.welcome(now)
		case in.Message != nil:
			m.obey(in.Message, now)
		default:
			if turned := m.turn(in.Key); seen != nil {
				seen(in.Key, turned)
			}
		}
	})
	if err != nil {
		m.End(wire.Invalid, err.Error())
	}
}

func (m *Match) turn(key int32) bool {
	direction, known := m.config.Dialect.Direction(key)
	return known && (m.stage == moving || m.stage == counting) && m.game.Turn(0, game.Direction(direction))
}

// Deadline is when Tick is next due, unless the match is over.
func (m *Match) Deadline() time.Duration { return m.deadline }

// Tick does what is due at now, which may be nothing.
func (m *Match) Tick(now time.Duration) {
	switch {
	case m.stage == over || now < m.deadline:
	case m.stage == welcomed:
		m.End(wire.Idle, fmt.Sprintf("no join came within %.0f s", joinLimit.Seconds()))
	case m.stage == paused:
		m.End(wire.Idle, fmt.Sprintf("the game was paused for %.0f minutes", wire.MaxPause.Minutes()))
	case m.stage == counting && m.count > 1:
		m.countFrom(m.count-1, now)
	default:
		m.step(now)
	}
}

func (m *Match) step(now time.Duration) {
	m.stage = moving
	m.game.Step()
	s := m.game.Snake(0)
	if s.Fate == game.Playing || s.Fate == game.Won { // a fatal move has no frame
		m.owed |= owesFrame
	}
	if s.Ate {
		m.owed |= owesAte
	}
	if m.game.Over() {
		m.finish()
	}

	// Counting from the deadline, not from now, keeps small delays from adding
	// up. After a stall that would give two moves in quick succession, which no
	// player could steer, so the lost time is written off.
	delay := m.delay()
	if now-m.deadline > max(delay/2, timerSlack) {
		m.deadline = now
	}
	m.deadline += delay
}

// End stops the match where it stands, unless it is over. A greeted player is told why.
func (m *Match) End(reason wire.Reason, text string) {
	if m.stage != over {
		m.goodbye = &wire.Goodbye{Reason: reason, Text: text}
		m.finish()
	}
}

func (m *Match) finish() {
	m.stage = over
	m.owed |= owesEnd
}

// Over reports whether the match has ended. It may still owe output.
func (m *Match) Over() bool { return m.stage == over }

// Cause says in a few words why the match is over.
func (m *Match) Cause() string {
	if m.goodbye != nil {
		return m.goodbye.Text
	}
	return m.Snake().Fate.String()
}

// Kind returns the game's mode and speed.
func (m *Match) Kind() (wire.Mode, wire.Speed) { return m.mode, m.speed }

// Snake describes the player's snake.
func (m *Match) Snake() game.Snake { return m.game.Snake(0) }
