package scene

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"netsnake/client/internal/key"
	"netsnake/client/internal/play"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

// progressWidth is that of the bar between a replay's two clocks.
const progressWidth = 12

func (p *viewerPage) draw(c view.Canvas) *footer {
	g := p.shown.Game()
	glide := p.glide.at(g, p.now)
	layout := c.GameLayout(g, glide)
	if !layout.Fits {
		c.Panel(messagePanel(view.Alert, "Terminal too small", fmt.Sprintf("It needs to be %s.", formatSize(layout.Needs)), "Esc", "back"))
		return nil
	}
	burst := p.burst
	if age := p.now.Sub(p.burstAt); age < 2*burstPhase {
		burst.Phase = 1 + int(age/burstPhase)
	}
	p.drawStatus(c, layout)
	c.Board(layout, g, burst, glide)
	below := min(layout.Top+layout.Height, c.Height-1)
	switch {
	case g.Room.World != nil:
		c.Sidebar(layout, g)
	case layout.HasRoster():
		c.Roster(layout, g)
	case g.Shared && below+1 < c.Height:
		c.RosterLine(below, g)
		below++
	}
	if p.shown.Done() {
		c.Panel(overBoard(p.endPanel(), layout, g))
	}
	if below < layout.Top+layout.Height { // the board takes the last line
		return &footer{y: below}
	}
	return &footer{below, p.keys(c.Width)}
}

// drawStatus gives up the length, then the bar, and then the whole length of the replay, where room is short.
func (p *viewerPage) drawStatus(c view.Canvas, layout view.Layout) {
	g := p.shown.Game()
	long := view.Stats("Score", strconv.Itoa(g.Score), "Length", strconv.Itoa(g.Own.Length))
	short := view.Stats("Score", strconv.Itoa(g.Score))
	if g.Goal > 0 {
		long = view.Stats("Goal", fmt.Sprintf("%d/%d", g.Eaten(), g.Goal), "Score", strconv.Itoa(g.Score))
	}
	if g.Watching {
		long = view.Text(view.Dim, "Watching")
		short = long
	}

	var clock view.Line
	if p.power != 0 {
		clock = view.Text(view.Accent, fmt.Sprintf("%gx ", p.speed()))
	}
	clock = clock.Then(view.Strong, formatClock(p.shown.Time()))
	total := view.Text(view.Dim, formatClock(p.replay.Length))
	played := progressWidth
	if !p.shown.Done() {
		played = int(progressWidth * p.shown.Time() / (p.replay.Length + 1))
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

func (p *viewerPage) keys(width int) view.Line {
	toggle, arrows := view.Keys("Space", "pause"), view.Keys("left, right", "seek")
	switch {
	case p.seek != nil:
		return view.Text(view.Dim, "Seeking...")
	case p.shown.Done():
		return nil
	case p.paused:
		toggle, arrows = view.Text(view.Selected, " Space ").Then(view.Plain, " ").Then(view.Strong, "play"), view.Keys("left, right", "step")
	}
	speed, back := view.Keys("up, down", "speed"), view.Keys("Esc", "back")
	return view.FirstThatFits(width, spaced(toggle, arrows, speed, back), spaced(toggle, arrows, speed), spaced(toggle, arrows), toggle)
}

func (p *viewerPage) endPanel() view.Panel {
	g := p.shown.Game()
	life := g.OwnLife()
	title, why := describeLife(life)
	switch err := p.shown.Err(); {
	case errors.Is(err, play.ErrCutShort):
		title, why = view.Text(view.Alert, "Cut short"), "The recording stops here, before the game did."
	case errors.Is(err, play.ErrTooLong):
		title, why = view.Text(view.Alert, "Cut short"), "The rest of the recording is too long to play."
	case g.Goal > 0 && life.Cause == wire.Won:
		title, why = view.Text(view.Accent, "Level complete"), "You reached the goal."
	case g.Spectator && life.Left:
		title, why = view.Text(view.Accent, "The end"), "You stopped watching here."
	}
	lines := []view.Line{nil}
	if why != "" {
		lines = append(lines, view.Text(view.Plain, why), nil)
	}
	return view.Panel{Title: title, Lines: append(lines, view.Keys("Enter", "watch again", "left", "step back"), view.Keys("Esc", "back", p.prefs.keys.Label(key.Quit), "quit"))}
}
