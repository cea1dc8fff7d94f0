// Package room owns games in progress. A room is one game, the seats of those who
// play or watch it, and the deadline of its next tick. Solo is a room with one seat.
//
// It knows nothing of bytes or sockets, and reads no clock: a time is how long the
// server has been up. A room never calls out. It notes on each seat what has changed,
// so a client that is slow cannot hold it up.
//
// The exported fields of Room and Seat are plain data, so that they can be written
// out. Only this package changes them.
package room

import (
	"fmt"
	"math/rand/v2"
	"time"

	"netsnake/epollsrv/internal/bot"
	"netsnake/game"
	"netsnake/wire"
)

// timerSlack is lateness that never counts as a stall: a loop counts in whole milliseconds.
const timerSlack = 2 * time.Millisecond

// A Phase is how far a room has got.
type Phase uint8

// The phases.
const (
	Waiting      Phase = iota // for enough players to start; every room opens so
	CountingDown              // to the first move; in an arena each snake has a countdown of its own instead
	Running
	Paused
	Closed // everybody has an Exit; the room lasts until they have released their seats
)

// A Room is one game, with its seats and its timer.
type Room struct {
	ID    int32
	Phase Phase

	// These are a solo game's, and come here so that they share a word with the phase. See PauseAllowance.
	Overpaused bool
	Pauses     uint16

	*Kind
	Game *game.Game // nil in a world

	// Seats has those who watch, and then the players by snake. Where seats that have an Exit share a snake's number
	// with a newer one, the newest is first. In a world they are in no order.
	Seats []*Seat

	Now      time.Duration // when it last ticked, or took in a player
	Deadline time.Duration // when it next ticks

	Shared *SharedState // nil in a solo game, of which there may be many thousands

	lobby   *Lobby
	oneSeat [1]*Seat // where Seats starts out, which saves a solo game a cache miss on every tick
}

// A Kind is a mode, a speed and a level. Rooms share these, so none may be changed.
type Kind struct {
	Mode  wire.Mode
	Speed wire.Speed

	Level   string // its name, if there is one; for the daily challenge, the date
	BuiltIn bool   // a client chose the level
}

// SharedState is the state that only a game for several players has.
type SharedState struct {
	Name       string          // as its opener typed it; empty for a public room
	Serial     uint64          // its lobby numbers the shared rooms as it opens them
	Open       bool            // it can be found, to join or to watch
	Listed     bool            // while it is open, it is in the list of rooms
	Names      map[string]bool // the NameKey of each Member but the spectators
	LastPerson time.Duration   // the latest tick with a client that is no spectator
	Seed       uint64
	BotDice    rand.PCG

	Duel   DuelState
	Arena  ArenaState
	World  *WorldState // nil in other modes
	Series *Series     // nil unless it plays one
}

// Name returns the name that friends meet under. A public or solo room has none.
func (r *Room) Name() string {
	if r.Shared == nil {
		return ""
	}
	return r.Shared.Name
}

// Delay returns the time from one tick of the game to the next.
func (r *Room) Delay() time.Duration {
	if r.Game == nil {
		return r.lobby.config.sharedDelay()
	}
	return r.Speed.Scale(r.Game.Delay())
}

// GameTick returns the number of the game's latest tick.
func (r *Room) GameTick() int {
	if r.Game == nil {
		return r.World().Tick
	}
	return r.Game.Tick()
}

// Sees reports whether s is to be shown snake k. While the room waits, that of an empty
// seat or a lost link is hidden, except in the last frame of a round.
func (s *Seat) Sees(k int) bool {
	if s.room.Phase != Waiting || s.Exit != nil {
		return true
	}
	other := s.room.player(k)
	return other == s || other != nil && !other.linkLost()
}

// Roster says who is in the room. In a world it names only the seat's own player.
func (s *Seat) Roster() wire.Roster {
	r := s.room
	roster := wire.Roster{Players: []wire.Player{}, Waiting: r.Phase == Waiting}
	if r.Mode == wire.World {
		if !s.Watching() {
			roster.Players = append(roster.Players, s.player())
		}
		return roster
	}
	_, roster.Spectators = r.population()
	for other := range r.players() {
		if !s.Sees(int(other.Number)) {
			continue
		}
		player := other.player()
		if other != s && other.hidesName() {
			player.Name = wire.HiddenName
		}
		roster.Players = append(roster.Players, player)
	}
	if r.Mode == wire.Duel {
		roster.Clock = int(r.duelClock().Milliseconds())
	}
	return roster
}

// Tick does what is due at the room's deadline, and reports whether that was a tick of its game.
func (r *Room) Tick(now time.Duration) (ticked bool) {
	if r.Phase == Closed {
		return false
	}
	r.Now = now
	ticked = r.mode().tick(r)
	if r.Shared != nil { // it ticks steadily, even while it waits
		r.scheduleTick()
		r.dismissLongWaits()
		r.lobby.relist(r)
		r.lobby.publish(now)
	}
	return ticked
}

// scheduleTick counts from the deadline and not from now, so that small delays do not
// add up. After a stall that would give two moves in quick succession, which no player
// could steer, so then the lost time is written off.
func (r *Room) scheduleTick() {
	from, delay := r.Deadline, r.Delay()
	if r.Now-r.Deadline > max(delay/2, timerSlack) {
		from = r.Now
	}
	r.schedule(from + delay)
}

// Postpone puts the next tick off. A solo game that trails its client keeps to that one's clock instead.
func (r *Room) Postpone(d time.Duration) {
	if r.Phase != Closed && !r.Seats[0].trails() {
		r.schedule(r.Deadline + d)
	}
}

func (r *Room) schedule(deadline time.Duration) {
	r.Deadline = deadline
	r.lobby.timers.Set(r.ID, deadline)
}

// step takes the turns of stamping clients and of bots, and moves the snakes.
func (r *Room) step() {
	for s := range r.players() {
		if s.Stamps != nil {
			s.playStampedTurn()
		}
		if s.Session != NoSession {
			continue
		}
		if snake := s.Snake(); snake.Fate == game.Playing && snake.Held == 0 {
			s.Turn(bot.Steer(r.Game, int(s.Number), &r.Shared.BotDice))
		}
	}
	r.Game.Step()
	r.noteStep()
}

// noteStep tells everybody that the snakes have moved.
func (r *Room) noteStep() {
	r.notify(Changes{Board: true})
	for s := range r.players() {
		snake := s.Snake()
		if s.Member != nil {
			s.Member.Started = s.Placed && snake.Held == 0
		}
		s.Changes.Ate = s.Changes.Ate || snake.Ate
		r.updateCountdown(s, snake.Held)
	}
}

// holdForCountdown keeps a snake still while the room ticks on, as a shared game must.
func (r *Room) holdForCountdown(s *Seat) {
	r.Game.Hold(int(s.Number), r.countdownTicks())
	r.markPlaced(s)
}

// countdownTicks is one short of the count, whose last tick is the first move.
func (r *Room) countdownTicks() int { return wire.CountdownFrom*r.ticksPerCount() - 1 }

func (r *Room) markPlaced(s *Seat) {
	s.Placed, s.Member.WaitingSince = true, r.Now
	r.updateCountdown(s, s.Snake().Held)
}

func (r *Room) updateCountdown(s *Seat, heldTicks int) {
	count := 0
	if heldTicks > 0 {
		count = 1 + (heldTicks-1)/r.ticksPerCount()
	}
	if uint8(count) != s.Countdown {
		s.Countdown, s.Changes.Countdown = uint8(count), true
	}
}

func (r *Room) ticksPerCount() int { return int((wire.CountdownStep + r.Delay() - 1) / r.Delay()) }

// dismissLongWaits sends away the players whose game has not started in time, and those
// who have not asked for another. A series has a limit of its own for those who stay.
func (r *Room) dismissLongWaits() {
	for s := range r.members() {
		if !s.Member.Started && r.Now-s.Member.WaitingSince >= wire.MaxPause && (!s.Stays() || r.Shared.Series == nil) {
			s.Leave(wire.Goodbye{Reason: wire.Idle, Text: fmt.Sprintf("the game did not start within %.0f minutes", wire.MaxPause.Minutes())})
		}
	}
}
