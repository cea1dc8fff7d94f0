package ui

import (
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// lastSeries returns the standings of this game, or else those that a projector has kept from the one before.
func (p *gamePage) lastSeries() *model.Series {
	if p.game.Started || p.projector == nil {
		return &p.game.Series
	}
	return &p.projector.lastSeries
}

// showsLastSeries reports whether a room has closed with standings that people may still want to read.
func (p *gamePage) showsLastSeries() bool {
	g := p.game
	closedBetweenRounds := g.Stage == model.Over && !g.Outcome.Left && g.Watching && g.Series.BetweenRounds()
	return (closedBetweenRounds || p.willRetry() || p.awaitsPlay()) && p.lastSeries().Leader() != ""
}

func (p *gamePage) drawLastSeries(c view.Canvas) *footer {
	last := p.lastSeries()
	s, title := model.Series{Standings: wire.Standings{Stage: last.Stage}}, c.T("Standings")
	for _, person := range last.People { // nobody is ready or playing any more
		s.People = append(s.People, wire.Standing{Name: person.Name, Points: person.Points, You: person.You})
	}
	if s.Stage == wire.Podium {
		title = tableTitle(c.Translator, &s)
	}
	y, gap := drawTableTitle(c, title)
	drawRanking(c, &s, y+gap, c.Height-3, p.projector != nil)
	if p.projector == nil {
		heading, why := describeLife(c.Translator, p.game.Life())
		c.Center(c.Height-2, view.FirstThatFits(c.Width, spaced(heading, view.Text(view.Plain, why)), heading))
		return bottomFooter(c, "Enter", p.againLabel(), "Esc", "menu", p.label(key.Quit), "quit")
	}
	waiting := c.Say(view.Accent, "Waiting for a game")
	c.Center(c.Height-3, view.FirstThatFits(c.Width, spaced(waiting, view.Text(view.Dim, p.trouble())), waiting))
	c.Center(c.Height-2, p.invitation())
	return bottomFooter(c, "Esc", "leave", p.label(key.Quit), "quit")
}
