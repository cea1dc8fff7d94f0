package room

import (
	"fmt"
	"time"

	"netsnake/wire"
)

// A ranked game may be paused firstPauses times, and once more for every movesPerPause moves. With more, it could be played in stop motion.
const firstPauses, movesPerPause = 10, 500

type pauseCount struct {
	exceeded bool // the game has gone on after one too many
	used     uint16
}

// A pauser is a mode whose game can stop.
type pauser interface {
	// countDown makes the game count down before its next move.
	countDown(now time.Duration)

	// askToPause is for a game that is not paused, and the player may have changed its mind.
	askToPause(wanted bool, now time.Duration)
}

// StartCountdown makes a solo game count down before its first move. A shared one starts its own.
func (s *Seat) StartCountdown(now time.Duration) {
	if p, ok := s.room.mode.(pauser); ok {
		p.countDown(now)
	}
}

// Pause stops or resumes a game, if its mode can. Asking again does not lengthen a pause.
// The answer is Changes.Pause, which a game that its client paces gives once it has caught up.
func (s *Seat) Pause(wanted bool, now time.Duration) {
	r := s.room
	switch p, canPause := r.mode.(pauser); {
	case !canPause:
	case r.Phase != Paused:
		p.askToPause(wanted, now)
		return
	case !wanted:
		used, allowed := r.PauseAllowance()
		r.pauses.exceeded = r.pauses.exceeded || used > allowed
		p.countDown(now)
	}
	s.Changes.Pause = true
}

// PauseAllowance returns how many pauses a game has had, and after how many it may go on and still be ranked.
func (r *Room) PauseAllowance() (used, allowed int) {
	return int(r.pauses.used), firstPauses + r.Board.Tick()/movesPerPause
}

// Overpaused reports whether the game has gone on beyond its allowance.
func (r *Room) Overpaused() bool { return r.pauses.exceeded }

func (r solo) countDown(now time.Duration) { r.countFrom(wire.CountdownFrom, now) }

func (r solo) countFrom(count uint8, now time.Duration) {
	s := r.seat()
	s.Countdown, s.Changes.Countdown = count, true
	r.Phase = CountingDown
	r.schedule(now + wire.CountdownStep)
}

func (r solo) askToPause(wanted bool, now time.Duration) {
	r.seat().Changes.Pause = true
	if !wanted {
		return
	}
	if r.Phase == Running { // a pause in a countdown only lengthens the one before
		r.pauses.used++
	}
	r.Phase, r.seat().Countdown = Paused, 0
	r.game().DropTurns(0)
	r.schedule(now + wire.MaxPause)
}

// endPause is for one that has run out.
func (r solo) endPause() {
	r.seat().Leave(wire.Goodbye{Reason: wire.Idle, Text: fmt.Sprintf("the game was paused for %.0f minutes", wire.MaxPause.Minutes())})
}
