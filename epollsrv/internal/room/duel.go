package room

import (
	"slices"
	"time"

	"netsnake/epollsrv/internal/store"
	"netsnake/game"
	"netsnake/wire"
)

// duelTime ends a duel between two who will not take a risk.
const duelTime = 3 * time.Minute

// DuelState is the part of a room that only a duel uses.
type DuelState struct {
	TimeLeft time.Duration // once it is running
	Verdict  wire.Verdict  // once it is over
	Rated    *store.Duel
}

// A duel is two snakes, until one is left. Its room ticks from the moment it opens,
// and shows a still board until there are two.
type duel struct{}

func (duel) newGame(r *Room, c game.Config, seed uint64) (err error) {
	r.Game, err = game.NewDuel(c, seed)
	return err
}

// hasVacancy counts the seat of a lost link as free in a public duel.
func (duel) hasVacancy(r *Room) bool {
	return r.Phase == Waiting && (r.seated() < 2 || r.Name() == "" && r.lostPlayer() != nil)
}

func (duel) admit(r *Room, s *Seat) {
	if r.seated() == 2 {
		lost := r.lostPlayer()
		r.vacate(lost)
		lost.Exit.Goodbye = wire.Goodbye{Reason: wire.Idle, Text: "its link was down, and another player took the seat"}
	}
	r.addPlayer(s)
	s.Placed = true
	r.startDuel()
}

// lostPlayer returns one whose link is down, or nil.
func (r *Room) lostPlayer() *Seat {
	for s := range r.players() {
		if s.linkLost() {
			return s
		}
	}
	return nil
}

// leave is a forfeit once the snakes have moved. Before that the other player
// waits anew, unless somebody else is waiting: in two rooms they would never meet.
func (duel) leave(r *Room, s *Seat) {
	switch {
	case r.Phase == Running || r.seated() > 0 && r.Name() == "" && r.lobby.anotherDuelWaits(r):
		r.Phase = Running
		r.Game.Remove(int(s.Number))
		if r.Shared.Series == nil {
			r.lobby.unlist(r) // so that the leaver can come straight back for a rematch
		}
	case !r.hasMembers():
		r.Close(wire.Goodbye{Reason: wire.Idle, Text: "the player has left"})
	default:
		r.waitAnew()
		r.startDuel() // a bot may be due, and the next visitor must not keep it out
	}
}

// waitAnew calls a countdown off.
func (r *Room) waitAnew() {
	r.dismissBot()
	r.restart()
	r.Phase = Waiting
	r.notifyRoster()
	for s := range r.players() {
		s.Member.WaitingSince, s.Countdown = r.Now, 0
		if s.Stamps != nil {
			s.Stamps.Turns = nil
		}
	}
}

func (duel) tick(r *Room) bool {
	switch {
	case r.Phase == Waiting:
		r.startDuel()
		r.notify(Changes{Board: true})
	case r.player(0) == nil || r.player(1) == nil:
		r.notify(Changes{Board: true})
		r.endDuel()
	case r.Phase == CountingDown && r.lostPlayer() != nil:
		r.waitAnew()
		r.notify(Changes{Board: true})
	default:
		r.stepDuel()
	}
	return true
}

// startDuel starts the countdown, if there are two or it is time for a bot, and no link is down.
func (r *Room) startDuel() {
	if r.lostPlayer() != nil {
		return
	}
	if wait, comes := r.botWait(); r.seated() == 1 && comes && wait <= 0 {
		r.addBot()
	} else if r.seated() < 2 {
		return
	}
	r.Phase = CountingDown
	r.notifyRoster()
	for s := range r.players() {
		r.Game.DropTurns(int(s.Number)) // those were pressed to pass the time
		r.holdForCountdown(s)
	}
}

// botWait returns how long it is until a bot takes the empty seat. It counts from the
// player's arrival, so that rivals who leave in the countdown do not put it off.
func (r *Room) botWait() (wait time.Duration, comes bool) {
	c := r.lobby.config
	for s := range r.players() {
		wait = s.Member.ArrivedAt + c.BotWait - r.Now
	}
	return wait, c.Bots > 0 && r.Name() == ""
}

func (r *Room) duelClock() time.Duration {
	if wait, comes := r.botWait(); r.Phase == Waiting && comes {
		return max(wait, time.Millisecond)
	}
	return r.Shared.Duel.TimeLeft
}

func (r *Room) stepDuel() {
	state := &r.Shared.Duel
	r.step()
	if r.Phase == CountingDown && r.player(0).Member.Started {
		r.Phase, state.TimeLeft, state.Rated = Running, duelTime, r.ratedDuel()
		r.notifyRoster()
	}
	if r.Phase == Running {
		state.TimeLeft = max(state.TimeLeft-r.Delay(), 0)
		if state.TimeLeft == 0 || r.Game.Snake(0).Fate != game.Playing || r.Game.Snake(1).Fate != game.Playing {
			r.endDuel()
		}
	}
}

func (r *Room) endDuel() {
	r.Shared.Duel.Verdict = r.verdict()
	r.finish(slices.DeleteFunc(slices.Clone(r.Seats), func(s *Seat) bool { return s.Exit != nil }))
	r.closeIfEmpty()
}

func (r *Room) verdict() wire.Verdict {
	a, b := r.Game.Snake(0), r.Game.Snake(1)
	win := func(k int, cause wire.Cause) wire.Verdict {
		return wire.Verdict{Winner: r.player(k).player(), Cause: cause}
	}
	switch aLives, bLives := a.Fate == game.Playing, b.Fate == game.Playing; {
	case !aLives && !bLives:
		return wire.Verdict{Cause: r.duelCause(0)}
	case !bLives:
		return win(0, r.duelCause(1))
	case !aLives:
		return win(1, r.duelCause(0))
	case a.Length > b.Length:
		return win(0, wire.TimeUp)
	case b.Length > a.Length:
		return win(1, wire.TimeUp)
	}
	return wire.Verdict{Cause: wire.TimeUp}
}

// duelCause says why snake k is out.
func (r *Room) duelCause(k int) wire.Cause {
	if s := r.player(k); s != nil {
		return s.cause()
	}
	return wire.Forfeit
}
