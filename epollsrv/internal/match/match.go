// Package match owns one client's part in a game: bytes and time go in, and bytes
// and the next deadline come out.
//
// It makes no syscall and reads no clock. A time is a duration since any
// moment that the caller likes.
package match

import (
	"fmt"
	"slices"
	"time"

	"netsnake/epollsrv/internal/input"
	"netsnake/epollsrv/internal/pace"
	"netsnake/game"
	"netsnake/wire"
)

// firstWordWait is how long a duel or arena listener waits for a greeting before
// it takes a client for classic. A seat, unlike a solo game, cannot be taken back unseen.
const firstWordWait = 500 * time.Millisecond

var modes, speeds = wire.Modes(), wire.Speeds()

// A stage says what a match's deadline is for.
type stage uint8

const (
	moving    stage = iota // the next tick
	welcomed               // giving up on a join
	counting               // the next beat of the countdown
	paused                 // giving up on the pause
	refusing               // giving up on the first word
	listening              // taking the client for classic
	seeking                // nothing: Enter comes next
	seated                 // the room's next tick
	ranking                // giving up on a rank
	over
)

// A Match is one client's solo game, or its seat in a shared one. It follows the
// classic protocol, unless the player's first word is the greeting.
//
// It queues no output. It remembers only what is owed, so a caller that is slow
// to ask gets the newest frame, and skips the rest whole.
type Match struct {
	config   *Config
	game     *game.Game // a solo game, if it has one; nil after a panic
	guest    *guest
	deadline time.Duration
	input    input.Decoder
	ending   *Ending // nil unless something other than the game ends it

	owed        debts
	mode, speed uint8 // places in modes and speeds
	stage       stage
	count       uint8 // of a solo countdown
	greeted     bool
	unclaimed   bool // its score has yet to go to the leaderboard
}

// New starts a match at now, under a valid Config. The mode is what the player gets
// without asking for another. A solo game's first frame, of the snake at rest, is owed at once.
func New(c *Config, mode wire.Mode, now time.Duration) (m Match) {
	defer m.contain()
	m.config = c
	if mode.Shared() {
		m.setKind(mode, wire.Normal)
		m.stage, m.deadline = listening, now+firstWordWait
		return m
	}
	m.newGame(mode, wire.Normal)
	m.deadline = now + m.delay()
	return m
}

func (m *Match) newGame(mode wire.Mode, speed wire.Speed) {
	g, err := game.New(m.config.rules(mode), m.config.seed())
	if err != nil {
		panic(err) // Config.Validate has let it through
	}
	m.game = g
	m.setKind(mode, speed)
	m.owed |= owesFrame
}

func (m *Match) setKind(mode wire.Mode, speed wire.Speed) {
	m.mode, m.speed = uint8(slices.Index(modes, mode)), uint8(slices.Index(speeds, speed))
}

func (m *Match) delay() time.Duration { return speeds[m.speed].Scale(m.game.Delay()) }

// Input takes bytes from the player, split in any way. If seen is not nil, it
// is called with each key and whether that queued a turn.
func (m *Match) Input(b []byte, now time.Duration, seen func(key int32, turned bool)) {
	defer m.contain()
	err := m.input.Feed(b, func(in input.Item) {
		switch {
		case m.stage == ranking || m.stage == over:
		case m.stage == refusing:
			m.greeted = in.Greeted
			if m.greeted {
				m.owed = owesWelcome
			}
			m.finish()
		case in.Greeted:
			m.welcome(now)
		case in.Message != nil:
			m.obey(in.Message, now)
		default:
			turned := m.turn(in.Key, now)
			if seen != nil {
				seen(in.Key, turned)
			}
		}
	})
	if err != nil {
		m.End(wire.Invalid, err.Error())
	}
}

func (m *Match) turn(key int32, now time.Duration) bool {
	if m.stage == listening {
		m.seekAsClassic(now)
	}
	index, known := m.config.Dialect.Direction(key)
	switch d := game.Direction(index); {
	case !known:
	case m.stage == moving || m.stage == counting:
		return m.game.Turn(0, d)
	case m.stage == seated:
		return m.guest.seat.Turn(d)
	case m.stage == seeking && len(m.guest.early) < maxEarly:
		m.guest.early = append(m.guest.early, d)
	}
	return false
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
	case m.stage == over || m.stage == seeking || now < m.deadline:
	case m.stage == refusing || m.stage == ranking:
		m.finish()
	case m.stage == listening:
		m.seekAsClassic(now)
	case m.stage == seated:
		made := m.guest.seat.Tick(now)
		return Move{Made: made, Skipped: m.follow(now)}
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
	m.deadline = pace.Next(m.deadline, now, m.delay())
	if m.game.Over() {
		m.conclude(now)
	}
	return move
}

// Kind returns the game's mode and speed.
func (m *Match) Kind() (wire.Mode, wire.Speed) { return modes[m.mode], speeds[m.speed] }

// Snake describes the player's snake, if there is one.
func (m *Match) Snake() game.Snake {
	if m.game != nil {
		return m.game.Snake(0)
	}
	if seat := m.seat(); seat != nil {
		return seat.Snake()
	}
	return game.Snake{Fate: game.Absent}
}

// Playing reports whether the client has a snake in a game that goes on.
func (m *Match) Playing() bool { return m.stage != over && m.Snake().Fate == game.Playing }
