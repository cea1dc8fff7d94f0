// Package match owns a game with its player: bytes and time go in, and bytes
// and the next deadline come out.
//
// It makes no syscall and reads no clock. A time is a duration since any
// moment that the caller likes.
package match

import (
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// timerSlack is lateness that is never a stall: epoll counts in whole milliseconds.
const timerSlack = 2 * time.Millisecond

// A Match is one solo game for a client of the classic protocol.
//
// It queues no output. It remembers only that a frame is owed, so a caller
// that is slow to ask for it gets the newest one, and skips the rest whole.
type Match struct {
	config   *Config
	game     *game.Game
	deadline time.Duration
	keys     wire.KeyDecoder

	over      bool
	owesFrame bool
	owesAte   bool // a meal that no frame has shown yet
	owesEnd   bool
}

// New starts a match at now. Its first frame, of the snake at rest, is owed at once.
func New(c *Config, now time.Duration) (Match, error) {
	g, err := game.New(c.rules(), c.seed())
	if err != nil {
		return Match{}, err
	}
	return Match{config: c, game: g, deadline: now + g.Delay(), owesFrame: true}, nil
}

// Input takes bytes from the player, split in any way. If seen is not nil, it
// is called with each whole word and whether that queued a turn.
func (m *Match) Input(b []byte, seen func(word int32, turned bool)) {
	for word, rest, ok := m.keys.Next(b); ok; word, rest, ok = m.keys.Next(rest) {
		direction, known := m.config.Dialect.Direction(word)
		turned := known && m.game.Turn(0, game.Direction(direction))
		if seen != nil {
			seen(word, turned)
		}
	}
}

// Deadline is when Tick is next due, unless the match is over.
func (m *Match) Deadline() time.Duration { return m.deadline }

// Tick moves the game one step, if that is due.
func (m *Match) Tick(now time.Duration) {
	if m.over || now < m.deadline {
		return
	}
	m.game.Step()
	if s := m.game.Snake(0); s.Fate == game.Playing || s.Fate == game.Won { // a fatal move has no frame
		m.owesFrame = true
		m.owesAte = m.owesAte || s.Ate
	}
	if m.game.Over() {
		m.End()
	}

	// Counting from the deadline, not from now, keeps small delays from adding
	// up. After a stall that would give two moves in quick succession, which no
	// player could steer, so the lost time is written off.
	delay := m.game.Delay()
	if now-m.deadline > max(delay/2, timerSlack) {
		m.deadline = now
	}
	m.deadline += delay
}

// End stops the match where it stands.
func (m *Match) End() {
	if !m.over {
		m.over, m.owesEnd = true, true
	}
}

// Over reports whether the match has ended. It may still owe output.
func (m *Match) Over() bool { return m.over }

// Snake describes the player's snake.
func (m *Match) Snake() game.Snake { return m.game.Snake(0) }

// Output returns what the player is owed: the newest frame, the word for game
// over, both or neither. The bytes are good until e is next used.
func (m *Match) Output(e *Encoder) []byte {
	e.out = e.out[:0]
	if m.owesFrame {
		e.appendFrame(m.game, m.owesAte)
	}
	if m.owesEnd {
		e.out = wire.AppendWord(e.out, wire.GameOver)
	}
	m.owesFrame, m.owesAte, m.owesEnd = false, false, false
	return e.out
}
