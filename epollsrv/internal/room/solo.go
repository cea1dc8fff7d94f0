package room

import (
	"fmt"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// A ranked game may be paused firstPauses times, and once more for every movesPerPause moves. With more, it could be played in stop motion.
const firstPauses, movesPerPause = 10, 500

// solo is the original game, and the same with edges that wrap round. With nobody else to
// keep waiting, its room stops ticking for a countdown or a pause. For a client that stamps
// its turns it does not tick by itself at all: see Trailing.
type solo struct{}

func (solo) newGame(r *Room, c game.Config, seed uint64) (err error) {
	r.Game, err = game.New(c, seed)
	return err
}

func (solo) hasVacancy(r *Room) bool { return len(r.Seats) == 0 }

func (solo) admit(r *Room, s *Seat) {
	r.addPlayer(s)
	r.Phase, s.Placed = Running, true
}

func (solo) leave(*Room, *Seat) {}

func (solo) tick(r *Room) bool {
	s := r.Seats[0]
	switch {
	case r.Phase == Paused:
		s.Leave(wire.Goodbye{Reason: wire.Idle, Text: fmt.Sprintf("the game was paused for %.0f minutes", wire.MaxPause.Minutes())})
		return false
	case s.trails():
		return s.tickTrailing()
	case s.Countdown > 1:
		s.countFrom(s.Countdown-1, r.Now)
		return false
	}
	r.stepSolo(s)
	r.scheduleTick()
	return true
}

func (r *Room) stepSolo(s *Seat) {
	r.Phase = Running
	r.step()
	if r.Game.Over() {
		s.Changes.Board = !s.Snake().Fate.Crashed() // a fatal move leaves the board as it was
		r.vacate(s)
		r.closeIfEmpty()
	}
}

// StartCountdown makes a solo game count down before its next move. A shared one starts its own.
func (s *Seat) StartCountdown(now time.Duration) {
	if s.room.Shared == nil {
		s.countFrom(wire.CountdownFrom, now)
	}
	if s.trails() { // its client does the counting
		s.startTrailing(now)
	}
}

func (s *Seat) countFrom(count uint8, now time.Duration) {
	s.Countdown, s.Changes.Countdown, s.room.Phase = count, true, CountingDown
	s.room.schedule(now + wire.CountdownStep)
}

// Pause stops or resumes a solo game. Asking again does not lengthen a pause. The answer
// is Changes.Pause, which a game that trails gives once it has caught up.
func (s *Seat) Pause(paused bool, now time.Duration) {
	switch isPaused := s.room.Phase == Paused; {
	case isPaused && !paused:
		s.StartCountdown(now)
	case isPaused:
	case s.trails():
		s.Stamps.PauseWanted = paused
		s.scheduleTrailing(now)
		if paused {
			return
		}
	case paused:
		s.pauseNow(now)
	}
	s.Changes.Pause = true
}

// PauseAllowance returns how many pauses a solo game has had, and how many it may have had and still be ranked.
func (r *Room) PauseAllowance() (used, allowed int) {
	if r.Overpaused {
		return int(r.Pauses), int(r.Pauses) - 1
	}
	return int(r.Pauses), firstPauses + r.Game.Tick()/movesPerPause
}

func (s *Seat) pauseNow(now time.Duration) {
	if r := s.room; r.Phase == Running && !r.Overpaused { // a pause in a countdown only lengthens the one before
		r.Pauses++
		used, allowed := r.PauseAllowance()
		r.Overpaused = used > allowed
	}
	s.room.Phase, s.Countdown, s.Changes.Pause = Paused, 0, true
	s.room.Game.DropTurns(0)
	s.room.schedule(now + wire.MaxPause)
}
