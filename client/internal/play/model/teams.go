package model

import (
	"cmp"
	"slices"

	"netsnake/client/internal/text"
	"netsnake/game"
	"netsnake/wire"
)

// teamNames are those of the colours in which teams are drawn.
var teamNames = [1 + wire.MaxTeams]text.Message{1: "Yellow", 2: "Purple", 3: "Pink", 4: "Teal"}

// TeamName returns the name of a team in a Series, or nothing for 0.
func TeamName(team int) text.Message { return teamNames[team] }

// A Team is one team's part of the standings.
type Team struct {
	Number  int // from 1
	Points  int
	Members []wire.Standing // the best first
}

// HasTeams reports whether the room plays in teams.
func (s *Series) HasTeams() bool { return len(s.Teams) > 0 }

// RankedTeams returns the teams, the leader first. Of two with equal points, that is the one whose best member is placed higher.
func (s *Series) RankedTeams() []Team {
	teams, bestPlace := make([]Team, len(s.Teams)), map[int]int{}
	for i, points := range s.Teams {
		teams[i], bestPlace[i+1] = Team{Number: i + 1, Points: points}, len(s.People)
	}
	for i, p := range s.People {
		if p.Team > 0 {
			teams[p.Team-1].Members = append(teams[p.Team-1].Members, p)
		}
		if p.Points > 0 {
			bestPlace[p.Team] = min(bestPlace[p.Team], i)
		}
	}
	slices.SortStableFunc(teams, func(a, b Team) int { return cmp.Or(b.Points-a.Points, bestPlace[a.Number]-bestPlace[b.Number]) })
	return teams
}

// OwnTeam returns that of the player, or 0.
func (s *Series) OwnTeam() int {
	own, _ := s.Own()
	return own.Team
}

// OwnSideLeads reports whether the player is first, or where there are teams its team is.
func (s *Series) OwnSideLeads() bool {
	own, place := s.Own()
	if s.HasTeams() {
		return own.Team == s.RankedTeams()[0].Number
	}
	return place == 1
}

// TeamOf returns the team of the rival that has a number, or in a world an ID. It is 0 for none.
func (g *Game) TeamOf(k int) int {
	if w := g.Room.World; w != nil {
		return w.rival(k).Team
	}
	if i := slices.IndexFunc(g.Room.Players, func(p wire.Player) bool { return p.Snake == k }); i >= 0 {
		return g.Room.Players[i].Team
	}
	return 0
}

// IsTeammate reports whether rival k is in the player's team.
func (g *Game) IsTeammate(k int) bool {
	team := g.TeamOf(k)
	return team > 0 && team == g.Series.OwnTeam()
}

// TouchesTeammate reports whether one lies next to the player's head.
func (g *Game) TouchesTeammate() bool {
	for d := game.Up; d <= game.Right; d++ {
		at := g.Board.Next(g.Own.Head, d)
		if tile := g.Board.At(at); (tile == Rival || tile == RivalHead) && g.IsTeammate(g.Board.Owner(at)) {
			return true
		}
	}
	return false
}
