package ui

import (
	"fmt"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

func (p *gamePage) drawGame(c view.Canvas) *footer {
	g := p.game
	if !g.Visible() {
		c.Panel(p.connectionPanel())
		return &footer{y: c.Height - 1}
	}
	glide := p.glide.at(g, p.now)
	layout := c.GameLayout(g, glide)
	if !layout.Fits {
		p.drawTooSmall(c, layout)
		p.drawQuestion(c, c.Height-1)
		return nil
	}

	burst := p.burst
	if age := p.now.Sub(p.burstAt); age < 2*burstPhase {
		burst.Phase = 1 + int(age/burstPhase)
	}
	p.drawStatus(c, layout)
	p.withGhost(c).Board(layout, g, burst, glide)
	below, keys := layout.Top+layout.Height, p.besideGhost(p.keys(layout), c.Width)
	switch {
	case g.Room.World != nil:
		c.Sidebar(layout, g)
	case layout.HasRoster():
		c.Roster(layout, g)
	case g.Shared && below+1 < c.Height:
		c.RosterLine(below, g)
		below++
	case g.Shared && g.Countdown == 0:
		c.RosterLine(below, g)
		keys = nil
	}
	if panel, shown := p.panel(); shown {
		c.Panel(overBoard(panel, layout, g))
	}
	if p.drawQuestion(c, below) {
		return nil
	}
	if p.expectsFrames() && !p.now.Before(p.lagWarningAt()) {
		c.Notice(below, c.T("Waiting for the server..."))
		return nil
	}
	return &footer{below, keys}
}

// overBoard places a panel so that it leaves the heads and the crash in view.
func overBoard(panel view.Panel, layout view.Layout, g *model.Game) view.Panel {
	panel.Over = layout
	if g.Own.Length > 0 && g.Outcome.Cause != wire.Survived {
		panel.Clear = []int{layout.LineOf(g.Own.Head.Row)}
	}
	if g.Outcome.Duel.Winner.Name != "" {
		panel.Clear = append(panel.Clear, layout.LineOf(g.Room.Snakes[g.Loser().Snake].Head.Row))
	}
	if g.Outcome.Crashed {
		panel.Clear = append(panel.Clear, layout.LineOf(g.Outcome.Site.Row))
	}
	return panel
}

// keys returns the line beneath the board. A panel has its own.
func (p *gamePage) keys(layout view.Layout) view.Line {
	g := p.game
	switch {
	case !g.Running() || g.Queuing() || g.Link.State == model.Reconnecting:
		return nil
	case g.Stage == model.Ready && g.Countdown > 0:
		return p.countdownLine()
	case g.Watching && g.Joined.Mode == wire.Duel && g.Room.Clock == 0:
		return p.Say(view.Accent, "The duel is about to start...")
	case g.Room.World != nil && len(g.Room.World.Crashes) > 0:
		return p.CrashLine(g.Room.World)
	case g.BonusTicks > 0:
		return bonusLine(p.Translator, g.BonusTicks, p.format.Width)
	case layout.Dense() && g.Room.World == nil:
		return p.Say(view.Dim, "Full size needs %s", formatSize(layout.Wants))
	case g.Watching:
		return p.Keys("Esc", "leave", p.label(key.Quit), "quit")
	}
	var keys []text.Message
	if !p.request.Bot {
		keys = append(keys, "arrows", "steer")
	}
	if g.CanPause {
		keys = append(keys, p.label(key.Pause), "pause")
	} else {
		keys = append(keys, p.label(key.EndGame), "end game")
	}
	if !p.prefs.noSound {
		keys = append(keys, p.label(key.Mute), "sound")
	}
	return p.Keys(append(keys, p.label(key.Quit), "quit")...)
}

func formatSize(s view.Size) string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

func (p *gamePage) drawTooSmall(c view.Canvas, layout view.Layout) {
	lines := []view.Line{c.Say(view.Plain, "It needs to be %s.", formatSize(layout.Needs)), c.Say(view.Dim, "It is %dx%d.", c.Width, c.Height), nil}
	panel, _ := p.panel()
	switch g := p.game; {
	case g.Stage == model.Over || g.Link.State == model.Reconnecting:
		lines = append(append(lines, panel.Title), panel.Lines...)
	case g.Stage == model.Paused:
		lines = append(lines, panel.Title)
	default:
		lines = append(lines, c.Say(view.Alert, "This game cannot pause."))
	}
	c.Panel(view.Panel{Title: c.Say(view.Alert, "Terminal too small"), Lines: lines})
}
