// Package room owns games in progress. A room is one board, the seats of those who
// play or watch it, and the deadline of its next tick. Solo is a room with one seat.
//
// It knows nothing of bytes or sockets, and reads no clock: a time is how long the
// server has been up. A room never calls out to a client. It notes on each seat what
// has changed, so one that is slow cannot hold it up.
//
// Only this package changes the exported fields of Room and Seat.
package room

import (
	"iter"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// timerSlack is lateness that never counts as a stall: a loop counts in whole milliseconds.
const timerSlack = 2 * time.Millisecond

// A Phase is how far a room has got.
type Phase uint8

// The phases.
const (
	Gathering    Phase = iota // it lacks the players to start; every room opens so
	CountingDown              // to the first move; in an arena each snake has a countdown of its own instead
	Running
	Paused
	Closed // everybody has an Exit; the room lasts until they have released their seats
)

// A Room is one board, with its seats and its timer.
type Room struct {
	ID     int32
	Phase  Phase
	pauses pauseCount // a solo game's, which comes here to share a word with the phase

	*Kind
	Board Board

	// Seats has those who watch, and then the players by snake. Where seats that have an Exit share a snake's number
	// with a newer one, the newest is first. In a world they are in no order.
	Seats []*Seat

	Now      time.Duration // when it last ticked, or took in a player
	deadline time.Duration // when its next tick is due

	mode    mode
	lobby   *Lobby
	oneSeat [1]*Seat // where Seats starts out, which saves a solo game a cache miss on every tick
}

// Name returns the name that friends meet under. A public or solo room has none.
func (r *Room) Name() string { return r.mode.name() }

// Home returns the tag of the room's node, and the number of its lobby.
func (r *Room) Home() (node, lobby int32) { return r.lobby.config.Node, r.lobby.Number }

// Delay returns the time from one tick of the game to the next.
func (r *Room) Delay() time.Duration { return r.Speed.Scale(r.Board.Delay()) }

// Tick does what is due at the room's deadline, and reports whether that was a tick of its game.
func (r *Room) Tick(now time.Duration) (ticked bool) {
	if r.Phase == Closed {
		return false
	}
	r.Now = now
	return r.mode.tick()
}

// scheduleTick counts from the deadline and not from now, so that small delays do not
// add up. After a stall that would give two moves in quick succession, which no player
// could steer, so then the lost time is written off.
func (r *Room) scheduleTick() {
	from, delay := r.deadline, r.Delay()
	if r.Now-r.deadline > max(delay/2, timerSlack) {
		from = r.Now
	}
	r.schedule(from + delay)
}

// Postpone puts the next tick off. A game that its client paces keeps to that one's clock instead.
func (r *Room) Postpone(d time.Duration) {
	if r.Phase != Closed && !r.Seats[0].ClientPaced() {
		r.schedule(r.deadline + d)
	}
}

// Await has the tick that is due wait a moment, and reports false once it has waited for a third of the delay. Later ticks keep their times.
func (r *Room) Await(now time.Duration) bool {
	const moment = 5 * time.Millisecond
	limit := r.deadline + r.Delay()/3
	if r.Phase == Closed || now >= limit {
		return false
	}
	r.lobby.timers.Set(r.ID, min(now+moment, limit))
	return true
}

// Deadline returns when the next tick is due, which Await does not change.
func (r *Room) Deadline() time.Duration { return r.deadline }

func (r *Room) schedule(deadline time.Duration) {
	r.deadline = deadline
	r.lobby.timers.Set(r.ID, deadline)
}

// noteStep tells a seat of the Board's step, and returns its snake.
func (r *Room) noteStep(s *Seat) game.Snake {
	snake := s.Snake()
	s.Changes.Board = true
	s.Changes.Ate = s.Changes.Ate || snake.Ate
	if !s.Watching() {
		r.updateCountdown(s, snake.Frozen)
	}
	return snake
}

func (r *Room) updateCountdown(s *Seat, frozenTicks int) {
	count := 0
	if frozenTicks > 0 {
		count = 1 + (frozenTicks-1)/r.ticksPerCount()
	}
	if uint8(count) != s.Countdown {
		s.Countdown, s.Changes.Countdown = uint8(count), true
	}
}

func (r *Room) ticksPerCount() int { return int((wire.CountdownStep + r.Delay() - 1) / r.Delay()) }

// notify marks a change for everybody who is still in the room.
func (r *Room) notify(c Changes) {
	for _, s := range r.Seats {
		if s.Exit == nil {
			s.Changes.Add(c)
		}
	}
}

// players yields the seats of those who have a snake or are about to, bots included.
// The caller may dismiss them.
func (r *Room) players() iter.Seq[*Seat] {
	return func(yield func(*Seat) bool) {
		for _, s := range r.Seats {
			if s.Exit == nil && !s.Watching() && !yield(s) {
				return
			}
		}
	}
}

// player returns the one who steers snake k, or nil.
func (r *Room) player(k int) *Seat {
	for s := range r.players() {
		if int(s.Number) == k {
			return s
		}
	}
	return nil
}

// Close sends away whoever is left, who will hear of it at the room's deadline. It asks
// nothing of the board, so it is safe after a panic.
func (r *Room) Close(why wire.Goodbye) {
	for _, s := range r.Seats {
		if s.Exit == nil {
			s.Exit, s.Placed = &why, false
		}
	}
	r.Phase = Closed
	r.mode.unlist()
}
