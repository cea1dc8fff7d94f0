package room

import (
	"math/rand/v2"
	"slices"
	"time"

	"netsnake/epollsrv/internal/store"
	"netsnake/game"
	"netsnake/wire"
)

var duelFormat = format{minPlayers: 2, maxPlayers: 2, rounds: 5, hasVerdict: true}

// A duel is two snakes, until one is left. Its room shows a still board until there are two.
type duel struct {
	smallGame
	timeLeft time.Duration // while it is running
	stakes   *store.Duel   // with no winner yet; nil unless it is running, and is to be rated
}

func (r *duel) newBoard(c game.Config, seed uint64) (err error) {
	r.Board, err = game.NewDuel(r.keepTerrain(c), seed)
	return err
}

// hasVacancy counts the seat of a lost link as free in a public duel.
func (r *duel) hasVacancy() bool {
	return r.Phase == Gathering && (r.seated() < 2 || r.roomName == "" && r.lostPlayer() != nil)
}

func (r *duel) admit(s *Seat) {
	if r.seated() == 2 {
		r.dismiss(r.lostPlayer(), wire.Goodbye{Reason: wire.Idle, Text: "its link was down, and another player took the seat"})
	}
	r.seat(s)
	s.Placed = true
	r.startCountdown()
}

// lostPlayer returns one whose link is down, or nil.
func (r *duel) lostPlayer() *Seat {
	for s := range r.players() {
		if s.linkLost() {
			return s
		}
	}
	return nil
}

// forfeit loses the duel once the snakes have moved. Before that the other player
// waits anew, unless somebody else is waiting: in two rooms they would never meet.
func (r *duel) forfeit(s *Seat) {
	switch {
	case r.Phase == Running || r.seated() > 0 && r.roomName == "" && r.lobby.anotherDuelWaits(r.shared):
		r.Phase = Running
		r.Board.Remove(int(s.SnakeID))
		if r.series == nil {
			r.unlist() // so that the leaver can come straight back for a rematch
		}
	case !r.hasMembers() && !r.hasHost():
		r.Close(wire.Goodbye{Reason: wire.Idle, Text: "the player has left"})
	default:
		r.cancelCountdown()
		r.startCountdown() // a bot may be due, and the next visitor must not keep it out
	}
}

func (r *duel) play() {
	switch {
	case r.Phase == Gathering:
		r.startCountdown()
	case r.player(0) == nil || r.player(1) == nil:
		r.notify(Changes{Board: true})
		r.end()
	case r.Phase == CountingDown && r.lostPlayer() != nil:
		r.cancelCountdown()
	default:
		r.move()
	}
	r.notify(Changes{Board: true})
}

// startCountdown does so if there are two or it is time for a bot, and no link is down.
func (r *duel) startCountdown() {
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
		r.game().DropTurns(int(s.SnakeID)) // those were pressed to pass the time
		r.freezeForCountdown(s)
	}
}

func (r *duel) cancelCountdown() {
	r.dismissBot()
	r.restart()
	r.Phase = Gathering
	r.notifyRoster()
	for s := range r.players() {
		s.member.waitingSince, s.Countdown = r.Now, 0
		s.dropStampedTurns()
	}
}

// botWait returns how long it is until a bot takes the empty seat. It counts from the
// player's arrival, so that rivals who leave in the countdown do not put it off.
func (r *duel) botWait() (wait time.Duration, comes bool) {
	c := r.lobby.config
	for s := range r.players() {
		wait = s.member.arrivedAt + c.BotWait - r.Now
	}
	return wait, c.Bots > 0 && r.roomName == ""
}

// roster hides the name of a rival who may be rated until the duel counts, so that nobody can pick their rivals by leaving.
func (r *duel) roster(viewer *Seat) wire.Roster {
	roster := r.smallGame.roster(viewer)
	for i, p := range roster.Players {
		if s := r.player(p.Snake); s != viewer && s.member.owner.Key != "" && r.Phase < Running {
			roster.Players[i].Name = wire.HiddenName
		}
	}
	clock := r.timeLeft
	if wait, comes := r.botWait(); r.Phase == Gathering && comes {
		clock = max(wait, time.Millisecond)
	}
	roster.Clock = int(clock.Milliseconds())
	return roster
}

func (r *duel) move() {
	ended := r.step()
	if r.Phase == CountingDown && r.player(0).member.started {
		r.Phase, r.timeLeft, r.stakes = Running, wire.DuelTime, r.newStakes()
		r.notifyRoster()
	}
	if r.Phase != Running {
		return
	}
	r.timeLeft = max(r.timeLeft-r.Delay(), 0)
	if r.timeLeft == 0 || len(ended) > 0 {
		r.end()
	}
}

func (r *duel) end() {
	r.verdict, r.timeLeft = r.judge(), 0
	r.finish(slices.DeleteFunc(slices.Clone(r.Seats), func(s *Seat) bool { return s.Exit != nil }))
	r.closeIfEmpty()
}

func (r *duel) judge() wire.Verdict {
	ruling := wire.JudgeDuel(r.Board.Snake(0), r.Board.Snake(1))
	verdict := wire.Verdict{Cause: ruling.Cause}
	if ruling.Out != game.NoSnake {
		verdict.Cause = r.whyOut(ruling.Out)
	}
	if ruling.Winner != game.NoSnake {
		verdict.Winner = r.player(ruling.Winner).player()
	}
	return verdict
}

// whyOut says why snake k is out. Unlike its fate, that may be a lost link.
func (r *duel) whyOut(k int) wire.Cause {
	if s := r.player(k); s != nil {
		return r.cause(s)
	}
	return wire.Forfeit
}

// OfferForRating lets a public duel of s be rated, if its rival's is offered too.
func (s *Seat) OfferForRating(owner store.Player) {
	if s.room.Mode == wire.Duel && s.room.Ranked() && !s.Bot {
		s.member.owner = owner
	}
}

func (r *duel) newStakes() *store.Duel {
	a, b := r.player(0).member.owner, r.player(1).member.owner
	if a.Key == "" || b.Key == "" || a.Key == b.Key {
		return nil
	}
	return &store.Duel{ID: rand.Uint64(), Players: [2]store.Player{a, b}}
}

// rated has whoever leaves before the verdict lose.
func (r *duel) rated(s *Seat) *store.Duel {
	if r.stakes == nil {
		return nil
	}
	result := *r.stakes
	switch {
	case r.verdict.Cause == "":
		result.Winner = 1 - int(s.Number)
	case r.verdict.Winner.Name == "":
		result.Winner = -1
	default:
		result.Winner = r.verdict.Winner.Snake
	}
	return &result
}
