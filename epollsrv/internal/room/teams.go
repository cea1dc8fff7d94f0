package room

import (
	"slices"
	"time"

	"netsnake/wire"
)

// renameEvery keeps a pest from dodging the host, who removes it by name.
const renameEvery = 10 * time.Second

// setTeams deals the members out afresh, if the number of teams has changed.
func (r *series) setTeams(teams int) {
	if teams == r.teams {
		return
	}
	r.teams = teams
	for _, rec := range r.records {
		rec.team = 0
	}
	for s := range r.members() {
		r.giveTeam(r.recordOf(s))
	}
}

// giveTeam puts a player who has none in the team with the fewest present.
func (r *series) giveTeam(rec *record) {
	if r.teams == 0 || rec.team > 0 {
		return
	}
	sizes := make([]int, r.teams)
	for _, other := range r.records {
		if other.team > 0 && r.names[other.nameKey] {
			sizes[other.team-1]++
		}
	}
	rec.team = 1 + slices.Index(sizes, slices.Min(sizes))
}

// team returns that of a player, from 1, or 0 for none.
func (s *Seat) team() int {
	r := s.member.room.series
	if r == nil || r.teams == 0 || s.Session == NoSession || s.Exit != nil {
		return 0
	}
	return r.recordOf(s).team
}

// Choose changes the team or the name of a player in a series, between rounds. The name must be a valid one, or empty.
// The identity is that with which the player would come back under it: see record.
func (s *Seat) Choose(choice wire.Choose, identity string) {
	if !s.Stays() || !s.Waiting() || s.member.room.series == nil || s.member.room.series.stage == wire.Playing {
		return
	}
	r := s.member.room.series
	rec := r.recordOf(s)
	if choice.Team > 0 && choice.Team <= r.teams {
		rec.team = choice.Team
	}
	if choice.Name != "" && r.Now >= s.member.renameAfter {
		s.member.renameAfter = r.Now + renameEvery
		r.rules.exit(s) // a world has the name on the snake's ID
		delete(r.names, s.member.nameKey)
		s.member.name, rec.identity = choice.Name, identity
		r.enrolAs(s, s.member, rec, choice.Name)
	}
	r.notifyRoster()
}
