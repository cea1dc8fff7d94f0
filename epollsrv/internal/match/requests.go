package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"netsnake/epollsrv/internal/pace"
	"netsnake/wire"
)

// joinLimit is how long a greeted client may hold a place without a game.
const joinLimit = 10 * time.Second

// Request returns what the client asked for, if anything.
func (m *Match) Request() wire.Join {
	if m.guest == nil {
		return wire.Join{}
	}
	return m.guest.Join
}

// Name returns the name under which the player is listed.
func (m *Match) Name() string { return cmp.Or(m.Request().Name, wire.Anonymous) }

// welcome discards the game that connecting started.
func (m *Match) welcome(now time.Duration) {
	m.unseat()
	m.game, m.guest = nil, nil
	m.greeted, m.owed = true, owesWelcome
	m.stage, m.deadline = welcomed, now+joinLimit
}

// obey ignores a message that is out of place, such as a second join.
func (m *Match) obey(message wire.Message, now time.Duration) {
	if m.stage != welcomed {
		if request, ok := message.(wire.Pause); ok {
			m.pause(request.Paused, now)
		}
		return
	}
	var err error
	switch request := message.(type) {
	case wire.Join:
		err = m.join(request, now)
	case wire.Watch:
		err = m.watch(wire.Join{Mode: request.Mode, Room: request.Room}, now)
	case wire.Scores:
		err = m.answerScores()
	}
	if err != nil {
		m.End(wire.Refused, err.Error())
	}
}

func (m *Match) join(request wire.Join, now time.Duration) error {
	if request.Room == "" {
		request.Mode = cmp.Or(request.Mode, modes[m.mode])
	}
	if err := check(request); err != nil {
		return err
	}
	if request.Room != "" || request.Mode.Shared() {
		m.seek(request, false, now)
		return nil
	}
	m.guest = &guest{Join: request}
	m.newGame(request.Mode, cmp.Or(request.Speed, wire.Normal))
	m.owed |= owesJoined
	m.countFrom(pace.Beats, now)
	return nil
}

func (m *Match) watch(request wire.Join, now time.Duration) error {
	if err := check(request); err != nil {
		return err
	}
	if request.Mode != "" && !request.Mode.Shared() {
		return errors.New("only a duel or an arena can be watched")
	}
	m.seek(request, true, now)
	return nil
}

func check(request wire.Join) error {
	switch {
	case request.Mode != "" && !slices.Contains(modes, request.Mode):
		return fmt.Errorf("there is no mode %.20q here", request.Mode)
	case request.Speed != "" && !slices.Contains(speeds, request.Speed):
		return fmt.Errorf("there is no speed %.20q here", request.Speed)
	case request.Room != "" && request.Mode != "" && !request.Mode.Shared():
		return errors.New("only a duel or an arena has a room")
	}
	if err := wire.CheckName(request.Name); request.Name != "" && err != nil {
		return err
	}
	if err := wire.CheckName(request.Room); request.Room != "" && err != nil {
		return fmt.Errorf("for the room, %w", err)
	}
	return nil
}

func (m *Match) answerScores() error {
	if m.config.Scores == nil {
		return errors.New("this server keeps no scores")
	}
	m.owed |= owesScores
	m.End(wire.Answered, "it asked for the scores")
	return nil
}

// pause answers every request, but asking again does not lengthen a pause.
func (m *Match) pause(wanted bool, now time.Duration) {
	m.owed |= owesPause
	switch {
	case m.game == nil: // a shared game waits for nobody
	case wanted && m.stage != paused:
		m.stage, m.deadline = paused, now+wire.MaxPause
		m.game.DropTurns(0)
	case !wanted && m.stage == paused:
		m.countFrom(pace.Beats, now)
	}
}

func (m *Match) countFrom(count uint8, now time.Duration) {
	m.stage, m.count, m.deadline = counting, count, now+pace.BeatTime
	m.owed |= owesCount
}
