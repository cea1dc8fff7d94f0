package view

import (
	"fmt"
	"slices"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
	"netsnake/wire"
)

// teamlessLook is the coat and the pattern of every snake that has no team, where others have. Team n has look n-1.
const teamlessLook = 5

// teamLooks dresses snakes by their teams. Its zero value is for a game that has none.
type teamLooks struct {
	teams   bool
	ownTeam int
}

// withTeams gives snakes the colours and patterns of their teams, if g has any.
func withTeams(c Canvas, g *model.Game) Canvas {
	c.teamLooks = teamLooks{g.Series.HasTeams(), g.Series.OwnTeam()}
	return c.WithPatterns(c.teams)
}

// look returns the number of a snake's coat and pattern.
func (l teamLooks) look(snake, team int) int {
	switch {
	case !l.teams:
		return snake
	case team < 1 || team > wire.MaxTeams:
		return teamlessLook
	}
	return team - 1
}

// ownTiles returns the two kinds of segment of a player's snake among rivals: the plain one, and the band.
func ownTiles(c Canvas, place int) (plain, band tile) {
	if c.ownTeam > 0 {
		return c.rivalTile(c.ownTeam - 1), segment(c.theme.crown)
	}
	return c.theme.bodyTile(place), segment(c.theme.band)
}

// teamRole is the role of a team's badge, which is in its colour.
func teamRole(team int) Role { return firstTeam + Role(team-1) }

// TeamBadge returns a team's name between pieces of its pattern.
func (t Translator) TeamBadge(team int) Line {
	p := patternOf(team - 1)
	return Text(teamRole(team), p+p+" "+t.T(model.TeamName(team))+" "+p+p)
}

// TeamsAsPeople returns standings in which each team takes the place of its members.
func (t Translator) TeamsAsPeople(s *model.Series) *model.Series {
	table := &model.Series{Standings: wire.Standings{Stage: s.Stage}}
	for _, team := range s.RankedTeams() {
		table.People = append(table.People, wire.Standing{Name: t.T(model.TeamName(team.Number)), Points: team.Points, Team: team.Number})
	}
	return table
}

// Teams fills the canvas with each team and its members: side by side, or if it is narrow one above another.
// With large, their names and points can be read across a room.
func (c Canvas) Teams(s *model.Series, large bool) {
	teams := s.RankedTeams()
	width, height := c.Width/len(teams), c.Height/len(teams)
	for i, team := range teams {
		draw := func(part Canvas) { drawTeam(part, s, team, large) }
		if width > narrowColumn {
			c.Region(i*width, 0, max(width-columnGap, narrowColumn), c.Height, draw)
		} else if height > 0 {
			c.Region(0, i*height, c.Width, height, draw)
		}
	}
}

func drawTeam(c Canvas, s *model.Series, team model.Team, large bool) {
	y, badge := 0, c.TeamBadge(team.Number)
	title := fmt.Sprint(c.T(model.TeamName(team.Number)), " ", team.Points)
	if large && c.Height > 3*LeaderLines && c.BannerSize(title, c.Width, Medium) == Medium {
		style := screen.Style{Fg: c.theme.inkOf(team.Number - 1), Bg: c.theme.page}
		c.banner((c.Width-bannerWidth(title, Medium))/2, 0, title, Medium, style)
		y = LeaderLines
	}
	c.Center(y, slices.Concat(badge, Text(Strong, fmt.Sprint(" ", team.Points))))
	members := &model.Series{Standings: wire.Standings{Stage: s.Stage, People: team.Members, Teams: []int{team.Points}}}
	c.Region(0, y+1, c.Width, c.Height, func(rest Canvas) { rest.Standings(members, 0) })
}

// inkOf returns the colour of a look that can be read on the page.
func (t *theme) inkOf(look int) screen.Color {
	if t.light {
		return coatOf(look).body
	}
	return coatOf(look).head
}
