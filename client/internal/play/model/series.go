package model

import (
	"slices"
	"time"

	"netsnake/wire"
)

// maxStandings is as many as netsnaked sends: 64 who are there, and as many who have left.
const maxStandings = 128

// A Series is how the rounds of a named room stand. It is zero in any other game.
type Series struct {
	wire.Standings // with names that are safe to print

	TimeLeft time.Duration // on its clock
}

// setStandings replaces the standings, and brings their numbers within what a screen has room for.
func (g *Game) setStandings(s wire.Standings) {
	const maxPoints = 999_999
	s.Rounds = min(max(s.Rounds, 1), wire.MaxRounds)
	s.Round, s.Clock = min(max(s.Round, 1), s.Rounds), min(max(s.Clock, 0), 1000*wire.MaxRoundSeconds)
	s.People = slices.Clone(s.People[:min(len(s.People), maxStandings)])
	s.Teams = slices.Clone(s.Teams[:min(len(s.Teams), wire.MaxTeams)])
	for i, points := range s.Teams {
		s.Teams[i] = min(max(points, 0), maxStandings*maxPoints)
	}
	s.Settings.Mode, s.Settings.Level, s.Settings.Skill = Clean(s.Settings.Mode), Clean(s.Settings.Level), Clean(s.Settings.Skill)
	for i := range s.People {
		p := &s.People[i]
		p.Team = min(max(p.Team, 0), len(s.Teams))
		p.Name, p.Queue = Clean(p.Name), min(max(p.Queue, 0), maxStandings)
		p.Points, p.Gained = min(max(p.Points, 0), maxPoints), min(max(p.Gained, 0), maxPoints)
	}
	if g.Series.Active() && s.Stage != g.Series.Stage {
		g.Emit(StageChanged)
	}
	before := g.Series
	g.Series = Series{s, time.Duration(s.Clock) * time.Millisecond}
	if played := g.Series.played(); played > before.played() {
		g.events = append(g.events, Event{Kind: RoundEnded, Round: Round{g.Joined.Room, played, g.Series, !before.Active()}})
	}
}

// A Round is the standings after one that has ended.
type Round struct {
	Room   string
	Number int
	Series Series
	Missed bool // it ended before the player came
}

// played returns how many rounds have ended.
func (s *Series) played() int {
	if s.Stage == wire.Podium {
		return s.Round
	}
	return max(s.Round-1, 0)
}

// Active reports whether the room plays a series.
func (s *Series) Active() bool { return s.Rounds > 0 }

// BetweenRounds reports whether the room is waiting for a round, or showing its podium.
func (s *Series) BetweenRounds() bool { return s.Stage == wire.Gathering || s.Stage == wire.Podium }

// Own returns the player's standing, and its place from 1. A spectator has place 0.
func (s *Series) Own() (own wire.Standing, place int) {
	place = 1 + slices.IndexFunc(s.People, func(p wire.Standing) bool { return p.You })
	if place > 0 {
		own = s.People[place-1]
	}
	return own, place
}

// Leader returns the name of whoever is first, or nothing if nobody has a point.
func (s *Series) Leader() string {
	if len(s.People) == 0 || s.People[0].Points == 0 {
		return ""
	}
	return s.People[0].Name
}

// Attendance counts the people who are in the room, and those of them who are ready.
func (s *Series) Attendance() (present, ready int) {
	for _, p := range s.People {
		if !p.Away {
			present++
		}
		if p.Ready {
			ready++
		}
	}
	return present, ready
}
