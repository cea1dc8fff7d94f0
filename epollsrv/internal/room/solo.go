package room

import (
	"fmt"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// solo is the original game, and the same with edges that wrap round. With nobody else
// to keep waiting, its room stops ticking for a countdown or a pause.
type solo struct{}

func (solo) newGame(c game.Config, seed uint64) (*game.Game, error) { return game.New(c, seed) }

func (solo) hasVacancy(r *Room) bool { return len(r.Seats) == 0 }

func (solo) admit(r *Room, s *Seat) {
	r.addPlayer(s)
	r.Phase, s.Placed, s.Started = Running, true, true
}

func (solo) leave(*Room, *Seat) {}

func (solo) tick(r *Room) bool {
	s := r.Seats[0]
	switch {
	case r.Phase == Paused:
		s.Leave(wire.Goodbye{Reason: wire.Idle, Text: fmt.Sprintf("the game was paused for %.0f minutes", wire.MaxPause.Minutes())})
		return false
	case s.Countdown > 1:
		s.countFrom(s.Countdown-1, r.Now)
		return false
	}
	r.Phase = Running
	r.step()
	if r.Game.Over() {
		s.Changes.Board = !crashed(s.Snake()) // a fatal move leaves the board as it was
		r.vacate(s)
		r.closeIfEmpty()
	}
	return true
}

// StartCountdown makes a solo game count down before its next move. A shared one starts its own.
func (s *Seat) StartCountdown(now time.Duration) {
	if s.room.Shared == nil {
		s.countFrom(countdownFrom, now)
	}
}

func (s *Seat) countFrom(count uint8, now time.Duration) {
	s.Countdown, s.Changes.Countdown, s.room.Phase = count, true, CountingDown
	s.room.schedule(now + countdownStep)
}

// Pause stops or resumes a solo game. Asking again does not lengthen a pause.
func (s *Seat) Pause(paused bool, now time.Duration) {
	switch r := s.room; {
	case paused == (r.Phase == Paused):
	case paused:
		r.Phase, s.Countdown = Paused, 0
		r.Game.DropTurns(0)
		r.schedule(now + wire.MaxPause)
	default:
		s.StartCountdown(now)
	}
}
