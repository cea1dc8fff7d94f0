package room

import (
	"cmp"
	"fmt"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

const (
	// maxSeriesPeople keeps the standings, which everybody is sent, to a few kilobytes.
	maxSeriesPeople = 64

	defaultRoundTime = 2 * time.Minute

	// A round starts startWait after those who are next up are ready, or readyWait after half of those present are, or enough to fill the seats.
	startWait, readyWait = 2 * time.Second, 15 * time.Second

	// podiumTime is the least time for which a podium is shown.
	podiumTime = 6 * time.Second

	// seriesIdleLimit is how long a room keeps its standings with no game.
	seriesIdleLimit = time.Hour
)

// A series is the flow of a named room that plays in rounds. It has people wait until a round is on,
// and then admits them to the room's rules in turn.
type series struct {
	*shared
	length    int           // in rounds
	roundTime time.Duration // unless the game has a verdict
	gathers   bool          // the first round waits for everybody to be ready

	teams int // 0 for none

	host host
	held bool // the next round waits until the host starts it

	stage    wire.Stage
	round    int
	since    time.Duration // when the stage began
	timed    bool          // the stage has an end
	stageEnd time.Duration

	teamPoints [wire.MaxTeams]int
	records    []*record // the leader first
	lastPlace  int64     // the latest that a record has been given
}

func newSeries(room *shared, request wire.Join) *series {
	r := &series{shared: room, gathers: request.Rounds > 0, stage: wire.Gathering, round: 1, since: room.Now}
	r.setRounds(request.Settings())
	if !r.hasVerdict {
		r.teams = request.Teams
	}
	return r
}

// setRounds does not go below the round that has been reached.
func (r *series) setRounds(s wire.Settings) {
	r.length = cmp.Or(s.Rounds, r.rounds)
	if r.stage != wire.Podium {
		r.length = max(r.length, r.round)
	}
	r.roundTime = cmp.Or(time.Duration(s.Seconds)*time.Second, defaultRoundTime)
}

// opening reports whether the next round is one that waits for everybody.
func (r *series) opening() bool {
	return r.gathers && (r.stage == wire.Podium || r.stage == wire.Gathering && r.round == 1)
}

func (r *series) hasVacancy() bool {
	members, _ := r.population()
	return members < maxSeriesPeople
}

func (r *series) admit(s *Seat) {
	switch {
	case s.Stays():
		s.member.ready = !r.opening()
		r.setNumber(s, game.NoSnake)
	case r.stage == wire.Playing:
		r.rules.admit(s)
	default: // its client cannot change seats, so it waits in the one that it will have
		r.rules.seat(s)
	}
	r.welcome(s)
	r.keepHost()
	r.advance()
}

func (r *series) forfeit(s *Seat) {
	if r.stage == wire.Playing {
		r.rules.forfeit(s)
	}
}

func (r *series) play() {
	r.keepHost()
	if r.stage == wire.Playing {
		r.rules.play()
	} else {
		r.notify(Changes{Board: true})
	}
	switch {
	case r.Phase == Closed:
	case r.stage == wire.Playing && (r.verdict.Cause != "" || r.timed && r.Now >= r.stageEnd):
		r.endRound()
	case r.Phase == Gathering && r.Now-r.since >= seriesIdleLimit: // between rounds, or in a duel that has lost a player
		r.Close(wire.Goodbye{Reason: wire.Idle, Text: fmt.Sprintf("no game started within %.0f minutes", seriesIdleLimit.Minutes())})
	default:
		r.advance()
	}
}

// advance starts a round if it is time, and fills the free seats of one that is on.
func (r *series) advance() {
	if r.stage != wire.Playing {
		r.scheduleRound()
		if !r.timed || r.Now < r.stageEnd {
			return
		}
		r.startRound()
	}
	for _, s := range r.queue() {
		if s.Waiting() && s.member.ready && !s.linkLost() && r.rules.hasVacancy() {
			s.member.waitingSince = r.Now
			r.rules.admit(s)
		}
	}
}

// roundWait returns how long after now the next round may start, as things stand.
func (r *series) roundWait() (wait time.Duration, starts bool) {
	queue := r.queue()
	isReady := func(s *Seat) bool { return s.member.ready }
	allReady := func(seats []*Seat) bool { return count(seats, isReady) == len(seats) }
	switch {
	case r.held:
		return 0, false
	case r.opening():
		return startWait, len(queue) >= 2 && allReady(queue)
	case count(queue, isReady) < max(r.minPlayers, min((len(queue)+1)/2, r.maxPlayers)):
		return 0, false
	case !allReady(queue[:min(len(queue), r.maxPlayers)]):
		return readyWait, true
	case r.stage == wire.Gathering && r.round == 1:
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
func (r *series) scheduleRound() {
	wait, starts := r.roundWait()
	end := r.Now + wait
	if r.stage == wire.Podium {
		end = max(end, r.since+podiumTime)
	}
	if starts != r.timed || starts && end < r.stageEnd {
		r.timed, r.stageEnd = starts, end
		r.notifyRoster()
	}
}

// startEarly starts a round with whoever is there, if they are enough.
func (r *series) startEarly() {
	queue := r.queue()
	if r.stage == wire.Playing || len(queue) < r.minPlayers {
		return
	}
	for _, s := range queue {
		s.member.ready = true
	}
	r.startRound()
}

func (r *series) startRound() {
	if r.stage == wire.Podium {
		r.reset()
	}
	r.stage, r.since, r.held = wire.Playing, r.Now, false
	r.timed, r.stageEnd = !r.hasVerdict, r.Now+r.roundTime
	if r.timed {
		r.Phase = Running
	}
	r.seed++
	r.restart()
	for s := range r.members() {
		s.member.ready = s.member.ready || r.hasSeatsForAll()
	}
	r.notifyRoster()
}

func (r *series) hasSeatsForAll() bool { return r.maxPlayers == maxSeriesPeople }

// restartSeries goes back to before the first round, which waits for everybody.
func (r *series) restartSeries() {
	if r.stage == wire.Playing {
		r.endRound()
	}
	r.reset()
	r.stage, r.since, r.timed, r.gathers = wire.Gathering, r.Now, false, true
	for s := range r.members() {
		s.member.ready = !s.Stays()
	}
}

func (r *series) endRound() {
	var played []*Seat
	for s := range r.players() {
		if s.Placed || s.Stays() || s.Session == NoSession {
			played = append(played, s)
		}
	}
	r.finish(played)
	r.award()

	r.Phase = Gathering
	r.stage, r.since, r.timed = wire.Gathering, r.Now, false
	if r.round < r.length {
		r.round++
	} else {
		r.stage = wire.Podium
		for s := range r.members() {
			s.member.ready = !s.Stays()
		}
	}
	r.notifyRoster()
}
