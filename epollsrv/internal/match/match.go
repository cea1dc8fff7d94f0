// Package match owns a game with its player: bytes and time go in, and bytes
// and the next deadline come out.
//
// It makes no syscall and reads no clock. A time is a duration since any
// moment that the caller likes.
package match

import (
	"fmt"
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// timerSlack is lateness that is never a stall: a loop counts in whole milliseconds.
const timerSlack = 2 * time.Millisecond

var modes, speeds = wire.Modes(), wire.Speeds()

// A stage says what a match's deadline is for.
type stage uint8

const (
	moving   stage = iota // the next tick
	welcomed              // giving up on a join
	counting              // the next beat of the countdown
	paused                // giving up on the pause
	refusing              // giving up on the first word
	over
)

// A Match is one player's game. It follows the classic protocol, unless the
// player's first word is the greeting.
//
// It queues no output. It remembers only what is owed, so a caller that is slow
// to ask gets the newest frame, and skips the rest whole.
type Match struct {
	config   *Config
	game     *game.Game // nil after a refusal or a panic
	deadline time.Duration
	input    wire.InputDecoder
	ending   *Ending // nil unless something other than the game ends it

	mode, speed uint8 // places in modes and speeds
	stage       stage
	owed        debts
	count       uint8
	greeted     bool
}

// New starts a match at now, under a valid Config. Its first frame, of the snake at
// rest, is owed at once. The mode is what the player gets without asking for another.
func New(c *Config, mode wire.Mode, now time.Duration) (m Match) {
	defer m.contain()
	m.config = c
	m.newGame(mode, wire.Normal)
	m.deadline = now + m.delay()
	return m
}

func (m *Match) newGame(mode wire.Mode, speed wire.Speed) {
	g, err := game.New(m.config.rules(mode), m.config.seed())
	if err != nil {
		panic(err) // Config.Validate has let it through
	}
	m.game, m.mode, m.speed = g, uint8(slices.Index(modes, mode)), uint8(slices.Index(speeds, speed))
	m.owed |= owesFrame
}

func (m *Match) delay() time.Duration { return speeds[m.speed].Scale(m.game.Delay()) }

// Input takes bytes from the player, split in any way. If seen is not nil, it
// is called with each key and whether that queued a turn.
func (m *Match) Input(b []byte, now time.Duration, seen func(key int32, turned bool)) {
	defer m.contain()
	err := m.input.Feed(b, func(in wire.Input) {
		switch {
		case m.stage == over:
		case m.stage == refusing:
			if m.greeted = in.Greeted; m.greeted {
				m.owed = owesWelcome
			}
			m.finish()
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

// A Move is what a call of Tick came to.
type Move struct {
	Made    bool // the game took a step
	Skipped bool // its frame took the place of one that was still owed
}

// Tick does what is due at now, which may be nothing.
func (m *Match) Tick(now time.Duration) Move {
	defer m.contain()
	switch {
	case m.stage == over || now < m.deadline:
	case m.stage == refusing:
		m.finish()
	case m.stage == welcomed:
		m.End(wire.Idle, fmt.Sprintf("no join came within %.0f s", joinLimit.Seconds()))
	case m.stage == paused:
		m.End(wire.Idle, fmt.Sprintf("the game was paused for %.0f minutes", wire.MaxPause.Minutes()))
	case m.stage == counting && m.count > 1:
		m.countFrom(m.count-1, now)
	default:
		return m.step(now)
	}
	return Move{}
}

func (m *Match) step(now time.Duration) Move {
	move := Move{Made: true}
	m.stage = moving
	m.game.Step()
	s := m.game.Snake(0)
	if s.Fate == game.Playing || s.Fate == game.Won { // a fatal move has no frame
		move.Skipped = m.owed&owesFrame != 0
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
	return move
}

// Kind returns the game's mode and speed.
func (m *Match) Kind() (wire.Mode, wire.Speed) { return modes[m.mode], speeds[m.speed] }

// Snake describes the player's snake, if there is one.
func (m *Match) Snake() game.Snake {
	if m.game == nil {
		return game.Snake{}
	}
	return m.game.Snake(0)
}
