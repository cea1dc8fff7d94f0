package room

import (
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// duelTime ends a duel between two who will not take a risk.
const duelTime = 3 * time.Minute

type stage uint8

const (
	waiting stage = iota // for a second player
	counting
	fighting
)

type duel struct {
	stage   stage
	left    time.Duration // of duelTime, while fighting
	verdict wire.Verdict
}

func (r *room) admitToDuel(p wire.Player) *Seat {
	s := r.seat(p, true)
	s.placed = true
	r.startDuel()
	return s
}

// startDuel starts the countdown, if there are two or it is time for a bot.
func (r *room) startDuel() {
	if wait, comes := r.botWait(); r.people == 1 && comes && wait <= 0 {
		r.seat(wire.Player{}, false)
	} else if r.people < 2 {
		return
	}
	r.duel.stage = counting
	for s := range r.players() {
		r.game.DropTurns(s.player.Snake) // those were pressed to pass the time
		r.startCountdown(s)
	}
}

// botWait returns how long it is until a bot takes the empty seat.
func (r *room) botWait() (wait time.Duration, comes bool) {
	c := r.lobby.config
	for s := range r.players() {
		wait = s.since + c.BotWait - r.now
	}
	return wait, c.Bots > 0 && r.name == ""
}

func (r *room) duelClock() time.Duration {
	if wait, comes := r.botWait(); r.duel.stage == waiting && comes {
		return max(wait, time.Millisecond)
	}
	return r.duel.left
}

// leaveDuel is a forfeit once the snakes have moved. Before that the other player
// waits anew, unless somebody else is waiting: in two rooms they would never meet.
func (r *room) leaveDuel(s *Seat) {
	r.vacate(s)
	switch {
	case r.duel.stage == fighting || r.people > 0 && r.lobby.find(r.name, wire.Duel, (*room).hasVacancy) != nil:
		r.duel.stage = fighting
		r.game.Remove(s.player.Snake)
		r.lobby.forget(r) // so that the leaver can come straight back for a rematch
	case r.people == 0:
		r.close(wire.Goodbye{Reason: wire.Idle, Text: "the player has left"})
	default:
		_ = r.reset() // it did not fail when the room opened
		for other := range r.players() {
			other.since, other.count = r.now, 0
		}
	}
}

func (r *room) tickDuel() {
	switch {
	case r.duel.stage == waiting:
		r.startDuel()
		r.announce(News{Frame: true})
		return
	case r.seats[0] == nil || r.seats[1] == nil:
		r.announce(News{Frame: true})
		r.endDuel()
		return
	}

	r.step()
	if r.duel.stage == counting && r.seats[0].started {
		r.duel.stage, r.duel.left = fighting, duelTime
		r.announce(News{Roster: true})
	}
	if r.duel.stage == fighting {
		r.duel.left = max(r.duel.left-r.game.Delay(), 0)
		if r.duel.left == 0 || r.game.Snake(0).Fate != game.Playing || r.game.Snake(1).Fate != game.Playing {
			r.endDuel()
		}
	}
}

func (r *room) endDuel() {
	a, b := r.game.Snake(0), r.game.Snake(1)
	switch aLives, bLives := a.Fate == game.Playing, b.Fate == game.Playing; {
	case aLives && bLives:
		r.duel.verdict.Cause = wire.TimeUp
		if a.Length > b.Length {
			r.duel.verdict.Winner = r.seats[0].player
		} else if b.Length > a.Length {
			r.duel.verdict.Winner = r.seats[1].player
		}
	case aLives:
		r.duel.verdict = wire.Verdict{Winner: r.seats[0].player, Cause: causes[b.Fate]}
	case bLives:
		r.duel.verdict = wire.Verdict{Winner: r.seats[1].player, Cause: causes[a.Fate]}
	default:
		r.duel.verdict.Cause = causes[a.Fate]
	}
	for s := range r.players() {
		s.final = s.Snake()
	}
	r.close(wire.Goodbye{})
}
