package scene

import (
	"fmt"
	"strconv"

	"netsnake/client/internal/play"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

func (r *round) draw(c view.Canvas) {
	g := r.game
	if !r.visible() {
		c.Panel(r.connectionPanel())
		r.drawFooter(c, c.Height-1, nil)
		return
	}
	layout := c.Layout(g.Board.Rows, g.Board.Cols)
	if !layout.Fits {
		g.Pause()
		r.drawTooSmall(c, layout)
		return
	}

	if g.Shared() {
		layout = c.WithRoster(layout)
	}
	burst := r.burst
	if age := r.now.Sub(r.burstAt); age < 2*burstPhase {
		burst.Phase = 1 + int(age/burstPhase)
	}
	r.drawStatus(c, layout)
	c.Board(layout, g, burst)
	footer, keys := layout.Top+layout.Height, r.keys(layout)
	switch {
	case layout.HasRoster():
		c.Roster(layout, g)
	case g.Shared() && footer+1 < c.Height:
		c.RosterLine(footer, g)
		footer++
	case g.Shared() && g.Count == 0:
		c.RosterLine(footer, g)
		keys = nil
	}
	if panel, shown := r.panel(); shown {
		panel.Over = layout
		if g.Board.Length > 0 && g.Outcome.Cause != wire.Survived {
			panel.Clear = []int{layout.LineOf(g.Board.Head.Row)}
		}
		if g.Outcome.Duel.Winner.Name != "" {
			panel.Clear = append(panel.Clear, layout.LineOf(g.Room.Snakes[g.Loser().Snake].Head.Row))
		}
		if g.Outcome.Crashed {
			panel.Clear = append(panel.Clear, layout.LineOf(g.Outcome.Site.Row))
		}
		c.Panel(panel)
	}
	if g.Running() && !r.now.Before(r.lagsFrom()) {
		c.Notice(footer, "Waiting for the server...")
	} else {
		r.drawFooter(c, footer, keys)
	}
}

func (r *round) drawStatus(c view.Canvas, layout view.Layout) {
	g := r.game
	label, value := "Best", strconv.Itoa(r.state.Best(r.kind()))
	if r.request.Bot {
		label, value = "Player", "bot"
	}
	left := view.Figures("Score", strconv.Itoa(g.Score), "Length", strconv.Itoa(g.Board.Length), label, value)
	if g.Watching() {
		left = view.Say(view.Dim, "Watching")
	}
	var right view.Line
	if g.Room.Clock > 0 && !g.Room.Waiting {
		right = view.Say(view.Strong, clock(g.Room.Left)).Then(view.Dim, " left")
	} else if g.Delay > 0 && !g.Shared() {
		right = view.Say(view.Strong, fmt.Sprintf("%.1f", 1/g.Delay.Seconds())).Then(view.Dim, " cells/s")
	}
	if inner := layout.Width - 2; left.Width()+2+right.Width() <= inner {
		c.Write(layout.Left+1, layout.Top-1, left)
		c.Write(layout.Left+1+inner-right.Width(), layout.Top-1, right)
	} else if layout.HasRoster() {
		c.Write(layout.Left, layout.Top-1, left.Fold(layout.Width)[0])
	} else {
		c.Footer(layout.Top-1, left)
	}
}

// keys returns the line beneath the board. A panel has its own.
func (r *round) keys(layout view.Layout) view.Line {
	g := r.game
	switch {
	case !g.Running() || g.Queuing():
		return nil
	case g.Stage == play.Ready && g.Count > 0:
		return view.Say(view.Accent, fmt.Sprintf("Get ready... %d", g.Count))
	case g.Watching() && g.Kind.Mode == wire.Duel && g.Room.Clock == 0:
		return view.Say(view.Accent, "The duel is about to start...")
	case layout.Dense():
		return view.Say(view.Dim, "Full size needs "+size(layout.Wants))
	case g.Watching():
		return view.Keys("Esc", "leave", "q", "quit")
	}
	var keys []string
	if !r.request.Bot {
		keys = append(keys, "arrows", "steer")
	}
	if g.CanPause() {
		keys = append(keys, "p", "pause")
	} else {
		keys = append(keys, "x", "end game")
	}
	return view.Keys(append(keys, "m", "sound", "q", "quit")...)
}

func size(s view.Size) string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

func (r *round) drawTooSmall(c view.Canvas, layout view.Layout) {
	lines := []view.Line{view.Say(view.Plain, "It needs to be "+size(layout.Needs)+"."), view.Say(view.Dim, fmt.Sprintf("It is %dx%d.", c.Width, c.Height)), nil}
	panel, _ := r.panel()
	switch r.game.Stage {
	case play.Over:
		lines = append(append(lines, panel.Title), panel.Lines...)
	case play.Paused:
		lines = append(lines, view.Say(view.Accent, "Paused"))
	default:
		lines = append(lines, view.Say(view.Alert, "This game cannot pause."))
	}
	c.Panel(view.Panel{Title: view.Say(view.Alert, "Terminal too small"), Lines: lines})
}
