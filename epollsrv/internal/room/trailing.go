package room

import (
	"fmt"
	"time"

	"netsnake/wire"
	"netsnake/wire/live"
)

// A solo game earns no rank once it is this far behind the clock, plus a twentieth of the
// time that it has run since its countdown. That covers a link that stalls,
// and a terminal that is slow now and then. It does not cover playing in slow motion.
const (
	lagCredit      = 5 * time.Second
	lagCreditShare = 20
)

// Trailing is the state of a solo game that trails its player. With nobody to be fair to, the room
// plays a tick only once the client has vouched for it, and never before its time. So no turn is
// ever late, and a dead link just stops the game.
type Trailing struct {
	Due          time.Duration // the next tick's time
	LagCredit    time.Duration
	ExcusedUntil time.Duration // ticks that are due by then may be vouched for late: see excuseLag

	Vouched     int32 // the client has sent every turn up to this tick
	TooSlow     bool
	PauseWanted bool // once the vouched ticks have been played
}

func (s *Seat) trails() bool { return s.Stamps != nil && s.room.Shared == nil }

// Vouch lets a solo game be played up to a tick, or says why no honest client would send that.
func (s *Seat) Vouch(tick int, now time.Duration) error {
	switch {
	case !s.trails() || s.Exit != nil || s.room.Phase == Paused:
		return nil
	case tick == int(s.Stamps.Vouched):
		return nil
	case tick < int(s.Stamps.Vouched):
		return errStampBackwards
	}
	if err := s.checkAhead(tick, now); err != nil {
		return err
	}
	s.Stamps.Vouched = int32(tick)
	s.scheduleTrailing(now)
	return nil
}

// scheduleTrailing sets the room's timer for the next vouched tick. A backlog is played a
// tick to each firing of it, so that it takes its turn with the other rooms.
func (s *Seat) scheduleTrailing(now time.Duration) {
	switch r, t := s.room, &s.Stamps.Trailing; {
	case r.Game.Tick() < int(t.Vouched):
		r.schedule(max(t.Due, now))
	case t.PauseWanted:
		t.PauseWanted = false
		s.pauseNow(now)
		s.Changes.Board = true // so that the client's confirmed board is the one that it shows
	default:
		r.schedule(max(t.Due, now) + wire.MaxPause)
	}
}

func (s *Seat) startTrailing(now time.Duration) {
	t := &s.Stamps.Trailing
	t.Due = max(t.Due, now+wire.CountdownFrom*wire.CountdownStep) // a pause does not shorten a long delay
	t.LagCredit, t.ExcusedUntil = lagCredit, 0
	s.scheduleTrailing(now)
}

// excuseLag allows for the ticks that a client played before it noticed that its link, or the server,
// had stopped. It then pauses, so once for each countdown is enough.
func (t *Trailing) excuseLag() {
	if t.ExcusedUntil == 0 {
		t.ExcusedUntil = t.Due + 2*live.DeadLink
	}
}

func (s *Seat) resumeTrailing(now time.Duration) {
	t := &s.Stamps.Trailing
	t.Vouched, t.PauseWanted = int32(s.room.Game.Tick()), false
	t.excuseLag()
	if s.room.Phase != Paused {
		s.scheduleTrailing(now)
	}
}

func (s *Seat) tickTrailing() (ticked bool) {
	r, t := s.room, &s.Stamps.Trailing
	if r.Game.Tick() >= int(t.Vouched) {
		s.Leave(wire.Goodbye{Reason: wire.Idle, Text: fmt.Sprintf("the snake did not move for %.0f minutes", wire.MaxPause.Minutes())})
		return false
	}
	r.stepSolo(s)

	// A client vouches for many ticks at once, so only the newest shows how far behind it is.
	if newest := r.Game.Tick() == int(t.Vouched) || s.Exit != nil; newest && t.Due > t.ExcusedUntil && r.Now-t.Due > t.LagCredit {
		t.TooSlow = true
	}
	t.Due, t.LagCredit = t.Due+r.Delay(), t.LagCredit+r.Delay()/lagCreditShare

	// The client has seen this tick already, and needs a prompt answer only for new food or the end.
	s.Changes.Board = s.Changes.Ate || s.Exit != nil
	if s.Exit == nil {
		s.scheduleTrailing(r.Now)
	}
	return true
}
