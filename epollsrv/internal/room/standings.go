package room

import (
	"cmp"
	"slices"
	"time"

	"netsnake/wire"
	"netsnake/wire/live"
)

// maxRecords counts those of people who have left.
const maxRecords = 2 * maxSeriesPeople

// A record is one person's part in a series. It outlasts a connection.
type record struct {
	identity       string // whoever joins with this gets the record back; empty if nobody can
	name, nameKey  string // as shown; empty for one who has only queued
	bot            bool
	visitor        Visitor            // as it last came
	team           int                // from 1, or 0
	byTeam         [wire.MaxTeams]int // its points, by the team that it earned them for
	points, gained int
	best           int // the worth of its best life in the round that is on

	// These are places in an order, of which the lowest goes first.
	queuePlace int64 // for a seat; below 0 after winning a duel
	arrival    int64 // to be the host
}

func (r *series) nextPlace() int64 {
	r.lastPlace++
	return r.lastPlace
}

// recordNamed returns nil for a name that has none.
func (r *series) recordNamed(nameKey string) *record {
	if i := slices.IndexFunc(r.records, func(rec *record) bool { return rec.nameKey == nameKey }); i >= 0 {
		return r.records[i]
	}
	return nil
}

func (r *series) recordOf(s *Seat) *record { return r.recordNamed(s.member.nameKey) }

// leftBehind returns the record that somebody who joins has had before, or nil.
func (r *series) leftBehind(identity string) *record {
	for _, rec := range r.records {
		if identity != "" && rec.identity == identity && !r.names[rec.nameKey] {
			return rec
		}
	}
	return nil
}

// enrol makes a player a member, with the record that it has left behind or else a new one.
func (r *series) enrol(s *Seat, m *member, identity string) {
	typed, own := m.name, r.leftBehind(identity)
	if own != nil && own.nameKey != "" && own.nameKey != wire.NameKey(typed) {
		m.name = own.name
	}
	if own == nil {
		own = r.addRecord(identity)
	}
	r.enrolAs(s, m, own, typed)
	own.bot, own.visitor, own.arrival = s.Bot, m.visitor, r.nextPlace()
	r.giveTeam(own)
}

// enrolAs gives a member and its record the member's name, or if that is taken the typed one with a number.
func (r *series) enrolAs(s *Seat, m *member, own *record, typed string) {
	m.pickName(typed, 2, func(nameKey string) bool { return r.isTaken(nameKey, own) })
	r.addMember(s, m)
	r.records = slices.DeleteFunc(r.records, func(other *record) bool { return other != own && other.nameKey == m.nameKey })
	own.name, own.nameKey = m.name, m.nameKey
}

// enrolBot gives one of the server's bots no record.
func (r *series) enrolBot(s *Seat, m *member) {
	m.pickName(m.name, 2, func(nameKey string) bool { return r.isTaken(nameKey, nil) })
	r.addMember(s, m)
}

func (r *series) addRecord(identity string) *record {
	rec := &record{identity: identity, queuePlace: r.nextPlace()}
	r.records = append(r.records, rec)
	return rec
}

// isTaken reports whether a name is a member's, or is kept for the points of somebody other than a record's player.
func (r *series) isTaken(nameKey string, own *record) bool {
	rec := r.recordNamed(nameKey)
	return r.names[nameKey] || rec != nil && rec != own && rec.points+rec.best > 0
}

// dismissLostSelf frees the record of somebody who joins again, if its old link is lost. A client that was
// killed cannot resume, and would otherwise come back to a numbered name with no points.
func (r *series) dismissLostSelf(identity string, now time.Duration) {
	for s := range r.members() {
		if identity != "" && r.recordOf(s).identity == identity && s.silentFor(now) >= live.DeadLink {
			r.quit(s, wire.Goodbye{Reason: wire.Left, Text: "its link was lost, and it has joined again"})
			return
		}
	}
}

// recordGame sends a player that had a snake to the back of the queue.
func (r *series) recordGame(s *Seat) {
	if rec := r.recordOf(s); s.Placed {
		rec.best, rec.queuePlace = max(rec.best, r.rules.worth(s.LastGame.snake)), r.nextPlace()
	}
	for i := len(r.records) - 1; len(r.records) > maxRecords; i-- {
		if !r.names[r.records[i].nameKey] {
			r.records = slices.Delete(r.records, i, i+1)
		}
	}
}

// award gives out the points of a round. The winner of a duel stays on.
func (r *series) award() {
	for _, rec := range r.records {
		switch winner := r.verdict.Winner.Name; {
		case !r.hasVerdict:
			rec.gained = rec.best
		case winner != "" && winner == rec.name:
			rec.gained, rec.queuePlace = 1, -r.nextPlace()
		default:
			rec.gained = 0
		}
		rec.points += rec.gained
		rec.best = 0
		if rec.team > 0 {
			r.teamPoints[rec.team-1] += rec.gained
			rec.byTeam[rec.team-1] += rec.gained
		}
	}
	slices.SortStableFunc(r.records, func(a, b *record) int { return b.points - a.points })
}

func (r *series) reset() {
	r.round, r.teamPoints = 1, [wire.MaxTeams]int{}
	for _, rec := range r.records {
		rec.points, rec.gained, rec.byTeam = 0, 0, [wire.MaxTeams]int{}
	}
}

// queue returns the members: those who have a seat, and then the others in their turn.
func (r *series) queue() []*Seat {
	places := map[string]int64{}
	for _, rec := range r.records {
		places[rec.nameKey] = rec.queuePlace
	}
	return slices.SortedFunc(r.members(), func(a, b *Seat) int {
		seatedFirst := min(int(b.Number), 0) - min(int(a.Number), 0)
		return cmp.Or(seatedFirst, cmp.Compare(places[a.member.nameKey], places[b.member.nameKey]))
	})
}

// hasSeatFor reports whether a player that cannot stay may have a seat now, without jumping the queue.
func (r *series) hasSeatFor(identity string) bool {
	own := r.leftBehind(identity)
	ahead := count(r.queue(), func(s *Seat) bool {
		place := r.recordOf(s).queuePlace
		staysOn := place < 0 && r.Now-s.member.waitingSince < readyWait // it has just won, and has a while to be ready
		return !s.Watching() || (s.member.ready || staysOn) && (own == nil || place < own.queuePlace)
	})
	if own == nil && identity != "" && ahead >= r.maxPlayers && len(r.records) < maxRecords {
		r.addRecord(identity) // it joins the queue, and can come back for its turn
	}
	return ahead < r.maxPlayers && (r.stage != wire.Playing || r.rules.hasVacancy())
}

// Standings says how the series stands. It is not ok unless s stays, and its room plays one.
func (s *Seat) Standings() (_ wire.Standings, ok bool) {
	if !s.Stays() || s.member.room.series == nil {
		return wire.Standings{}, false
	}
	return s.member.room.series.standings(s), true
}

func (r *series) standings(viewer *Seat) wire.Standings {
	standings := wire.Standings{Stage: r.stage, Round: r.round, Rounds: r.length, People: []wire.Standing{}, Teams: r.teamPoints[:r.teams]}
	standings.Settings, standings.Locked, standings.Removed = r.settings(), r.door.locked(), len(r.door.removed)
	standings.Held, standings.Hosting = r.held, r.isHost(viewer)
	if r.timed {
		standings.Clock = int(max((r.stageEnd - r.Now).Milliseconds(), 1))
	}
	present, waiting := map[string]wire.Standing{}, 0
	for _, s := range r.queue() {
		p := wire.Standing{You: s == viewer, Host: r.isHost(s), Ready: s.member.ready, Playing: !s.Watching()}
		if !p.Playing && !r.hasSeatsForAll() {
			waiting++
			p.Queue = waiting
		}
		present[s.member.nameKey] = p
	}
	for _, rec := range r.records {
		p, here := present[rec.nameKey]
		p.Name, p.Bot, p.Points, p.Gained, p.Away = rec.name, rec.bot, rec.points, rec.gained, !here
		p.Team = rec.team
		if here || rec.points > 0 {
			standings.People = append(standings.People, p)
		}
	}
	return standings
}
