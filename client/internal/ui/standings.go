package ui

import (
	"fmt"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// hurryTime is when the clock of a round turns red.
const hurryTime = 10 * time.Second

// roundLine returns the round that is on and its clock, or nil.
func roundLine(t view.Translator, g *model.Game) view.Line {
	s := &g.Series
	if s.Stage != wire.Playing {
		return nil
	}
	line := view.Stats(t.T("Round"), fmt.Sprintf("%d/%d", s.Round, s.Rounds))
	if s.Clock > 0 && g.Watching { // a player has it in the status line
		line = line.Then(clockRole(s), "  "+formatClock(roundUp(s.TimeLeft)))
	}
	return line
}

func clockLine(t view.Translator, s *model.Series) view.Line {
	return t.Compose(view.Dim, "%s left", view.Text(clockRole(s), formatClock(roundUp(s.TimeLeft))))
}

func clockRole(s *model.Series) view.Role {
	if s.TimeLeft <= hurryTime {
		return view.Alert
	}
	return view.Strong
}

// drawSide draws the standings beside a board.
func drawSide(c view.Canvas, s *model.Series) {
	y, large := 2, c.Width > sideWidth
	c.Center(0, view.Text(view.Accent, roundTitle(c.Translator, s)))
	if s.Stage == wire.Playing && s.Clock > 0 && c.Height >= tallScreen-10 {
		most := view.Medium
		if large {
			most = view.Large
		}
		y = c.Banner(y, clockRole(s), formatClock(roundUp(s.TimeLeft)), most) + 1
	}
	if next := c.NextUp(s, 1); next != nil && s.Stage == wire.Playing {
		c.Center(y, view.Stats(c.T("Next"), next[0]))
		y += 2
	}
	c.Region(0, y, c.Width, c.Height, func(rest view.Canvas) { drawStandings(rest, s, large) })
}

// drawStandings fills a canvas. With large, the leaders stand out if there is room.
func drawStandings(c view.Canvas, s *model.Series, large bool) {
	if s.HasTeams() {
		c.Teams(s, large)
		return
	}
	leaders := 0
	for large && leaders < min(len(s.People), 5) && s.People[leaders].Points > 0 && (leaders+1)*view.LeaderLines <= c.Height*3/5 {
		leaders++
	}
	c.Region(0, c.Leaders(s, leaders), c.Width, c.Height, func(rest view.Canvas) { rest.Standings(s, leaders) })
}

// drawTableTitle returns the line for what follows, and how many lines to leave between the parts of the screen.
func drawTableTitle(c view.Canvas, title string) (y, gap int) {
	size := view.Small
	switch {
	case c.Height >= tallScreen:
		size, gap = view.Large, 1
	case c.Height >= 24:
		size = view.Medium
	}
	return c.Banner(gap, view.Accent, title, size) + gap, gap
}

// drawRanking fills the lines from y to bottom with the standings, under a podium if the series is over.
func drawRanking(c view.Canvas, s *model.Series, y, bottom int, onProjector bool) {
	tall, first, height := c.Height >= tallScreen, 0, view.SmallPodium
	if tall && bottom-y >= view.LargePodium+4 {
		height = view.LargePodium
	}
	if s.Stage == wire.Podium && s.Leader() != "" && bottom-y >= height {
		c.Region(0, y, c.Width, height, func(part view.Canvas) { part.Podium(contenders(c.Translator, s)) })
		first, y = 3, y+height+1
	}
	c.Region(1, y, c.Width-2, bottom-y, func(part view.Canvas) {
		if first > 0 && !s.HasTeams() {
			part.Standings(s, first)
		} else {
			drawStandings(part, s, onProjector && tall && first == 0)
		}
	})
}

func roundTitle(t view.Translator, s *model.Series) string {
	return t.T("Round %d of %d", s.Round, s.Rounds)
}

func tableTitle(t view.Translator, s *model.Series) string {
	switch {
	case s.Stage != wire.Podium:
		return roundTitle(t, s)
	case s.Leader() == "":
		return t.T("No winner")
	}
	return t.T("%s wins!", contenders(t, s).People[0].Name)
}

// contenders returns the standings of those who can win: the people, or else the teams.
func contenders(t view.Translator, s *model.Series) *model.Series {
	if s.HasTeams() {
		return t.TeamsAsPeople(s)
	}
	return s
}

// drawFinalStandings draws those of a room that has closed, above three free lines.
func drawFinalStandings(c view.Canvas, last *model.Series, onProjector bool) {
	s, title := model.Series{Standings: wire.Standings{Stage: last.Stage, Teams: last.Teams}}, c.T("Standings")
	for _, person := range last.People { // nobody is ready or playing any more
		s.People = append(s.People, wire.Standing{Name: person.Name, Bot: person.Bot, Points: person.Points, Team: person.Team, You: person.You})
	}
	if s.Stage == wire.Podium {
		title = tableTitle(c.Translator, &s)
	}
	y, gap := drawTableTitle(c, title)
	drawRanking(c, &s, y+gap, c.Height-3, onProjector)
}
