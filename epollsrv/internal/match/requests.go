package match

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"netsnake/wire"
)

const (
	// joinLimit is how long a greeted client may hold a place without a game.
	joinLimit = 10 * time.Second

	// A countdown is long enough to find the snake, and too short to sit through.
	beats    = 3
	beatTime = 400 * time.Millisecond
)

// welcome discards the game that connecting started.
func (m *Match) welcome(now time.Duration) {
	m.newGame(m.Kind())
	m.greeted, m.stage, m.owed, m.deadline = true, welcomed, owesWelcome, now+joinLimit
}

// obey ignores a message that is out of place, such as a second join.
func (m *Match) obey(message wire.Message, now time.Duration) {
	switch request := message.(type) {
	case wire.Join:
		if m.stage == welcomed {
			m.join(request, now)
		}
	case wire.Pause:
		if m.stage != welcomed {
			m.pause(request.Paused, now)
		}
	}
}

func (m *Match) join(request wire.Join, now time.Duration) {
	switch mode, speed := cmp.Or(request.Mode, modes[m.mode]), cmp.Or(request.Speed, wire.Normal); {
	case !slices.Contains(modes, mode):
		m.End(wire.Refused, fmt.Sprintf("there is no mode %.20q here", mode))
	case !slices.Contains(speeds, speed):
		m.End(wire.Refused, fmt.Sprintf("there is no speed %.20q here", speed))
	default:
		m.newGame(mode, speed)
		m.owed |= owesJoined
		m.countFrom(beats, now)
	}
}

// pause answers every request, but asking again does not lengthen a pause.
func (m *Match) pause(wanted bool, now time.Duration) {
	m.owed |= owesPause
	switch {
	case wanted && m.stage != paused:
		m.stage, m.deadline = paused, now+wire.MaxPause
		m.game.DropTurns(0)
	case !wanted && m.stage == paused:
		m.countFrom(beats, now)
	}
}

func (m *Match) countFrom(count uint8, now time.Duration) {
	m.stage, m.count, m.deadline = counting, count, now+beatTime
	m.owed |= owesCount
}
