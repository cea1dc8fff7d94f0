package ui

import (
	"math"
	"strings"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/wire"
)

// showsTable reports whether the standings have the whole screen.
func (p *gamePage) showsTable() bool {
	g := p.game
	due := g.Series.BetweenRounds() && p.now.Sub(p.bench.stageAt) >= endShown
	return g.Running() && g.Watching && g.Link.State != model.Reconnecting && (due || p.bench.tableWanted)
}

// drawTable draws the screen between two rounds, or the podium.
func (p *gamePage) drawTable(c view.Canvas) *footer {
	g, s := p.game, &p.game.Series
	tall, podium := c.Height >= tallScreen, s.Stage == wire.Podium
	y, gap := drawTableTitle(c, tableTitle(c.Translator, s))
	bottom := c.Height - 2
	c.Center(y, view.FirstThatFits(c.Width, spaced(view.Stats(c.T("Room"), g.Joined.Room), p.tableNews()), p.tableNews()))
	if lines := p.lifeLines(); !podium {
		if lines == nil && s.Stage == wire.Gathering && !g.Spectator { // friends are still arriving
			lines = []view.Line{p.invitation(), nil}
		}
		y++
		c.Center(y, view.FirstThatFits(c.Width, lines...))
	}
	y += 1 + gap
	if p.game.Spectator && tall {
		most := view.Large
		if podium {
			most = view.Medium
		}
		bottom -= int(most) + 4
		p.drawInvitation(c, bottom+1, most)
	}
	drawRanking(c, s, y, bottom, g.Spectator)
	c.Center(c.Height-2, p.waitLine(c.Width))
	if g.Spectator {
		return &footer{c.Height - 1, p.projectorKeys(c.Width, !tall)}
	}
	return &footer{c.Height - 1, p.benchKeys(c.Width)}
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
		c.Region(0, y, c.Width, height, func(part view.Canvas) { part.Podium(s) })
		first, y = 3, y+height+1
	}
	c.Region(1, y, c.Width-2, bottom-y, func(part view.Canvas) {
		if first > 0 {
			part.Standings(s, first)
		} else {
			drawStandings(part, s, onProjector && tall)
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
	return t.T("%s wins!", s.Leader())
}

// tableNews returns the player's place, or else what is played.
func (p *gamePage) tableNews() view.Line {
	s, mode := &p.game.Series, p.game.Joined.Mode
	switch own, place := s.Own(); {
	case place > 0 && s.Leader() != "":
		return p.Say(view.Strong, "You are %[2]v of %[3]d, with %[1]d points.", own.Points, text.Ordinal(place), len(s.People))
	case s.Stage == wire.Podium:
		return p.Say(view.Plain, "After %d rounds", s.Rounds)
	case mode == wire.Duel:
		return p.Say(view.Plain, "A duel won is a point. The winner stays on.")
	}
	return p.Say(view.Plain, "Your greatest length in each round is your points.")
}

// waitLine says what the next round is waiting for.
func (p *gamePage) waitLine(width int) view.Line {
	s := &p.game.Series
	present, ready := s.Attendance()
	count, next := p.Compose(view.Dim, "%s ready", p.Say(view.Strong, "%d of %d", ready, present)), view.Line(nil)
	if seats := seatsOf(p.game.Joined.Mode); present > seats && s.BetweenRounds() {
		next = view.Stats(p.T("Next"), strings.Join(view.NextUp(s, seats), ", "))
	}
	wait := p.Say(view.Plain, "Waiting until people are ready")
	if s.Stage == wire.Podium {
		wait = p.Say(view.Plain, "A new series starts when people are ready")
	}
	switch {
	case s.Stage == wire.Playing && s.Clock > 0:
		return p.clockLine()
	case s.Stage == wire.Playing:
		return nil
	case s.Clock > 0:
		wait = p.Say(view.Accent, "Starts in %d s", max(roundUp(s.TimeLeft)/time.Second, 1))
	case present < 2 && ready == present && s.Stage == wire.Gathering:
		return p.Say(view.Plain, `It starts when a friend joins the room "%s".`, p.game.Joined.Room)
	}
	return view.FirstThatFits(width, spaced(wait, count, next), spaced(wait, count), wait)
}

// seatsOf returns how many play at once.
func seatsOf(mode wire.Mode) int {
	switch mode {
	case wire.Duel:
		return 2
	case wire.Arena:
		return game.ArenaSnakes
	}
	return math.MaxInt
}
