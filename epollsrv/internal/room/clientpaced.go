package room

import (
	"errors"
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

var errStampBackwards = errors.New("a stamp is for a tick that was committed already")

// clientPaced is the mode of a solo game on the live stream. With nobody to be fair to, the room
// plays a tick only once the client has committed it, and never before its time. So no turn is
// ever late, and a dead link just stops the game.
type clientPaced struct {
	solo
	due          time.Duration // the next tick's time
	lagCredit    time.Duration
	excusedUntil time.Duration // ticks that are due by then may be committed late: see excuseLag

	committed   int32 // the client has sent every turn up to this tick
	tooSlow     bool
	pauseWanted bool // once the committed ticks have been played
}

// pace returns nil unless the seat's client paces its game.
func (s *Seat) pace() *clientPaced {
	r, _ := s.room.mode.(*clientPaced)
	return r
}

// ClientPaced reports whether the game has no clock but its client's. The client then needs a prompt answer to each ping.
func (s *Seat) ClientPaced() bool { return s.pace() != nil }

// Commit lets a game that its client paces be played up to a tick, or says why no honest client would send that.
func (s *Seat) Commit(tick int, now time.Duration) error {
	r := s.pace()
	switch {
	case r == nil || s.Exit != nil || r.Phase == Paused || tick == int(r.committed):
		return nil
	case tick < int(r.committed):
		return errStampBackwards
	}
	if err := r.checkAhead(tick, r.due-now, r.Speed.Scale(r.game().MinDelay())); err != nil {
		return err
	}
	r.committed = int32(tick)
	r.scheduleNext(now)
	return nil
}

// scheduleNext sets the room's timer for the next committed tick. A backlog is played a
// tick to each firing of it, so that it takes its turn with the other rooms.
func (r *clientPaced) scheduleNext(now time.Duration) {
	switch {
	case r.Board.Tick() < int(r.committed):
		r.schedule(max(r.due, now))
	case r.pauseWanted:
		r.pauseWanted = false
		r.solo.askToPause(true, now)
		r.seat().Changes.Board = true // so that the client's confirmed board is the one that it shows
	default:
		r.schedule(max(r.due, now) + wire.MaxPause)
	}
}

// countDown leaves the counting to the client.
func (r *clientPaced) countDown(now time.Duration) {
	r.solo.countDown(now)
	r.due = max(r.due, now+wire.CountdownFrom*wire.CountdownStep) // a pause does not shorten a long delay
	r.lagCredit, r.excusedUntil = lagCredit, 0
	r.scheduleNext(now)
}

func (r *clientPaced) askToPause(wanted bool, now time.Duration) {
	r.pauseWanted = wanted
	r.scheduleNext(now)
	if !wanted {
		r.seat().Changes.Pause = true
	}
}

// excuseLag allows for the ticks that a client played before it noticed that its link, or the server,
// had stopped. It then pauses, so once for each countdown is enough.
func (r *clientPaced) excuseLag() {
	if r.excusedUntil == 0 {
		r.excusedUntil = r.due + 2*live.DeadLink
	}
}

func (r *clientPaced) resume(now time.Duration) {
	r.committed, r.pauseWanted = int32(r.Board.Tick()), false
	r.excuseLag()
	if r.Phase != Paused {
		r.scheduleNext(now)
	}
}

func (r *clientPaced) tick() bool {
	s := r.seat()
	switch {
	case r.Phase == Paused:
		r.endPause()
		return false
	case r.Board.Tick() >= int(r.committed):
		s.Leave(wire.Goodbye{Reason: wire.Idle, Text: fmt.Sprintf("the snake did not move for %.0f minutes", wire.MaxPause.Minutes())})
		return false
	}
	r.move()

	// A client commits many ticks at once, so only the newest shows how far behind it is.
	newest := r.Board.Tick() == int(r.committed) || s.Exit != nil
	if newest && r.due > r.excusedUntil && r.Now-r.due > r.lagCredit {
		r.tooSlow = true
	}
	r.due += r.Delay()
	r.lagCredit += r.Delay() / lagCreditShare

	// The client has seen this tick already, and needs a prompt answer only for new food or the end.
	s.Changes.Board = s.Changes.Ate || s.Exit != nil
	if s.Exit == nil {
		r.scheduleNext(r.Now)
	}
	return true
}

// TooSlow reports whether a solo game has fallen too far behind the clock to be ranked.
func (s *Seat) TooSlow() bool { return s.ClientPaced() && s.pace().tooSlow }
