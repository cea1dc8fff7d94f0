package ui

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"netsnake/client/internal/play"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/ui/view"
)

// progressWidth is that of the bar between a replay's two clocks.
const progressWidth = 12

func (p *viewerPage) draw(c view.Canvas) *footer {
	g := p.shown.Game()
	layout := p.motion.layout(c, g, p.now)
	if !layout.Fits {
		c.Panel(messagePanel(c.Translator, view.Alert, "Terminal too small", c.T("It needs to be %s.", formatSize(layout.Needs)), "Esc", "back"))
		return nil
	}
	p.drawStatus(c, layout)
	below := min(p.motion.draw(c, layout, g, p.now), c.Height-1)
	if p.shown.Done {
		c.Panel(overBoard(p.endPanel(c.Translator), layout, g))
	}
	if below < layout.Top+layout.Height { // the board takes the last line
		return &footer{y: below}
	}
	return &footer{below, p.keys(c.Translator, c.Width)}
}

// drawStatus gives up the length, then the bar, and then the whole length of the replay, where room is short.
func (p *viewerPage) drawStatus(c view.Canvas, layout view.Layout) {
	g := p.shown.Game()
	long := view.Stats(c.T("Score"), strconv.Itoa(g.Score), c.T("Length"), strconv.Itoa(g.Own.Length))
	short := view.Stats(c.T("Score"), strconv.Itoa(g.Score))
	if g.Goal > 0 {
		long = view.Stats(c.T("Goal"), fmt.Sprintf("%d/%d", g.Eaten(), g.Goal), c.T("Score"), strconv.Itoa(g.Score))
	}
	if g.Watching {
		long = c.Say(view.Dim, "Watching")
		short = long
	}

	var clock view.Line
	if p.power != 0 {
		clock = view.Text(view.Accent, fmt.Sprintf("%gx ", p.speed()))
	}
	clock = clock.Then(view.Strong, formatClock(p.shown.Time))
	total := view.Text(view.Dim, formatClock(p.replay.Length))
	played := progressWidth
	switch {
	case p.shown.Done:
	case !p.replay.Measured():
		total, played = view.Text(view.Dim, "-:--"), 0
	default:
		played = int(progressWidth * p.shown.Time / (p.replay.Length + 1))
	}
	gap := view.Text(view.Plain, " ")
	bar := slices.Concat(gap, view.Meter(view.Accent, played, progressWidth), gap)
	withBar, withTotal := slices.Concat(clock, bar, total), slices.Concat(clock.Then(view.Dim, "/"), total)

	for _, ends := range [][2]view.Line{{long, withBar}, {short, withBar}, {short, withTotal}} {
		if c.StatusFits(layout, ends[0], ends[1]) {
			c.Status(layout, ends[0], ends[1])
			return
		}
	}
	c.Status(layout, short, clock)
}

func (p *viewerPage) keys(t view.Translator, width int) view.Line {
	toggle, arrows := t.Keys("Space", "pause"), t.Keys("left, right", "seek")
	switch {
	case p.seek != nil || p.wantsLastLife:
		return t.Say(view.Dim, "Seeking...")
	case p.shown.Done:
		return nil
	case p.paused:
		toggle, arrows = mainKey(t, "Space", "play (a replay)"), t.Keys("left, right", "step")
	}
	speed, back := t.Keys("up, down", "speed"), t.Keys("Esc", "back")
	return view.FirstThatFits(width, spaced(toggle, arrows, speed, back), spaced(toggle, arrows, speed), spaced(toggle, arrows), toggle)
}

func (p *viewerPage) endPanel(t view.Translator) view.Panel {
	g := p.shown.Game()
	life := g.OwnLife()
	title, why := describeEnd(t, g, life)
	switch err := p.shown.Err; {
	case errors.Is(err, play.ErrCutShort):
		title, why = t.Say(view.Alert, "Cut short"), t.T("The recording stops here, before the game did.")
	case err != nil:
		title, why = t.Say(view.Alert, "Cut short"), t.T("The rest of the recording is damaged.")
	case g.Spectator && life.Left:
		title, why = t.Say(view.Accent, "The end"), t.T("You stopped watching here.")
	}
	return endPanel(title, why, t.Keys("Enter", "watch again", "left", "step back"), t.Keys("Esc", "back", p.prefs.label(key.Quit), "quit"))
}
