package room

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

const (
	// maxSeriesPeople keeps the standings, which everybody is sent, to a few kilobytes.
	maxSeriesPeople = 64

	// The length of a series whose opener has not chosen one.
	defaultDuels, defaultRounds, defaultRoundTime = 5, 3, 2 * time.Minute

	// A round starts startWait after those who are next up are ready, or readyWait after enough others are.
	startWait, readyWait = 2 * time.Second, 15 * time.Second

	// podiumTime is the least time for which a podium is shown.
	podiumTime = 6 * time.Second

	// seriesIdleLimit is how long a room keeps its standings with no game.
	seriesIdleLimit = time.Hour
)

// A Series is the rounds that a named room plays, and how they stand.
type Series struct {
	Rounds    int
	RoundTime time.Duration // in an arena or a world
	Gathers   bool          // the first round waits for everybody to be ready

	Stage    wire.Stage
	Round    int
	Since    time.Duration // when the stage began
	Timed    bool          // the stage has a Deadline
	Deadline time.Duration

	Records   []*Record // the leader first
	LastPlace int64     // the latest that a Record has been given
}

func newSeries(request wire.Join, now time.Duration) *Series {
	rounds := defaultRounds
	if request.Mode == wire.Duel {
		rounds = defaultDuels
	}
	return &Series{
		Rounds: cmp.Or(request.Rounds, rounds), RoundTime: cmp.Or(time.Duration(request.Seconds)*time.Second, defaultRoundTime),
		Gathers: request.Rounds > 0, Stage: wire.Gathering, Round: 1, Since: now,
	}
}

// opening reports whether the next round is one that waits for everybody.
func (s *Series) opening() bool {
	return s.Gathers && (s.Stage == wire.Podium || s.Stage == wire.Gathering && s.Round == 1)
}

// series is a mode that plays another in rounds. It keeps people benched until a round is on,
// and then lets them into that other mode in turn.
type series struct{ mode }

func (series) hasVacancy(r *Room) bool {
	members, _ := r.population()
	return members < maxSeriesPeople
}

func (m series) admit(r *Room, s *Seat) {
	state := r.Shared.Series
	switch {
	case s.Stays():
		s.Member.Ready = !state.opening()
		r.place(s, watching)
	case state.Stage == wire.Playing:
		m.mode.admit(r, s)
	default: // its client cannot change seats, so it waits in the one that it will have
		r.addPlayer(s)
	}
	m.advance(r)
}

func (m series) leave(r *Room, s *Seat) {
	if r.Shared.Series.Stage == wire.Playing {
		m.mode.leave(r, s)
	}
}

func (m series) tick(r *Room) bool {
	state := r.Shared.Series
	if state.Stage == wire.Playing {
		m.mode.tick(r)
	} else {
		r.notify(Changes{Board: true})
	}
	switch {
	case r.Phase == Closed:
		return true
	case state.Stage == wire.Playing && (r.Shared.Duel.Verdict.Cause != "" || state.Timed && r.Now >= state.Deadline):
		r.endRound()
	case r.Phase == Waiting && r.Now-state.Since >= seriesIdleLimit: // between rounds, or in a duel that has lost a player
		r.Close(wire.Goodbye{Reason: wire.Idle, Text: fmt.Sprintf("no game started within %.0f minutes", seriesIdleLimit.Minutes())})
	default:
		m.advance(r)
	}
	if !r.closeIfEmpty() {
		r.closeIfDeserted()
	}
	return true
}

// advance starts a round if it is time, and fills the free seats of one that is on.
func (m series) advance(r *Room) {
	state := r.Shared.Series
	if state.Stage != wire.Playing {
		if r.scheduleRound(); !state.Timed || r.Now < state.Deadline {
			return
		}
		r.startRound()
	}
	for _, s := range r.queue() {
		if s.Benched() && s.Member.Ready && !s.linkLost() && m.mode.hasVacancy(r) {
			s.Member.WaitingSince = r.Now
			m.mode.admit(r, s)
		}
	}
}

// seatLimits returns how many a round of the room's mode needs, and how many it has room for.
func (r *Room) seatLimits() (least, most int) {
	switch r.Mode {
	case wire.Duel:
		return 2, 2
	case wire.Arena:
		return 1, game.ArenaSnakes
	}
	return 1, maxSeriesPeople
}

// roundWait returns how long after now the next round may start, as things stand.
func (r *Room) roundWait() (wait time.Duration, starts bool) {
	state, queue := r.Shared.Series, r.queue()
	isReady := func(s *Seat) bool { return s.Member.Ready }
	allReady := func(seats []*Seat) bool {
		return !slices.ContainsFunc(seats, func(s *Seat) bool { return !isReady(s) })
	}
	least, most := r.seatLimits()
	switch {
	case state.opening():
		return startWait, len(queue) >= 2 && allReady(queue)
	case count(queue, isReady) < least:
		return 0, false
	case !allReady(queue[:min(len(queue), most)]):
		return readyWait, true
	case state.Stage == wire.Gathering && state.Round == 1:
		return 0, true
	}
	return startWait, true
}

func count(seats []*Seat, counts func(*Seat) bool) (n int) {
	for _, s := range seats {
		if counts(s) {
			n++
		}
	}
	return n
}

// scheduleRound starts, shortens or stops the clock to the next round.
func (r *Room) scheduleRound() {
	state := r.Shared.Series
	wait, starts := r.roundWait()
	deadline := r.Now + wait
	if state.Stage == wire.Podium {
		deadline = max(deadline, state.Since+podiumTime)
	}
	if starts != state.Timed || starts && deadline < state.Deadline {
		state.Timed, state.Deadline = starts, deadline
		r.notifyRoster()
	}
}

// startEarly starts a round with whoever is there, if they are enough.
func (r *Room) startEarly() {
	queue := r.queue()
	if least, _ := r.seatLimits(); len(queue) < least {
		return
	}
	for _, s := range queue {
		s.Member.Ready = true
	}
	r.startRound()
}

func (r *Room) startRound() {
	state := r.Shared.Series
	if state.Stage == wire.Podium {
		state.reset()
	}
	state.Stage, state.Since = wire.Playing, r.Now
	state.Timed, state.Deadline = r.Mode != wire.Duel, r.Now+state.RoundTime
	if r.Mode != wire.Duel {
		r.Phase = Running
	}
	r.Shared.Seed++
	r.restart()
	for s := range r.members() {
		s.Member.Ready = s.Member.Ready || r.Mode == wire.World // there is a seat for everybody
	}
	r.notifyRoster()
}

func (r *Room) endRound() {
	state := r.Shared.Series
	var played []*Seat
	for s := range r.players() {
		if s.Placed || s.Stays() || s.Session == NoSession {
			played = append(played, s)
		}
	}
	r.finish(played)
	state.award(r.Mode, r.Shared.Duel.Verdict.Winner)

	r.Phase, r.Shared.Duel, r.Shared.Arena = Waiting, DuelState{}, ArenaState{}
	state.Stage, state.Since, state.Timed = wire.Gathering, r.Now, false
	if state.Round < state.Rounds {
		state.Round++
	} else {
		state.Stage = wire.Podium
		for s := range r.members() {
			s.Member.Ready = !s.Stays()
		}
	}
	r.notifyRoster()
}
