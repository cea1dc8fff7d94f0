package scene

import (
	"cmp"
	"fmt"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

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

	burst := r.burst
	if age := r.now.Sub(r.burstAt); age < 2*burstPhase {
		burst.Phase = 1 + int(age/burstPhase)
	}
	r.drawStatus(c, layout)
	c.Board(layout, g, burst)
	if panel, shown := r.panel(); shown {
		panel.Over, panel.Clear = layout, []int{layout.LineOf(g.Board.Head.Row)}
		if g.Outcome.Crashed {
			panel.Clear = append(panel.Clear, layout.LineOf(g.Outcome.Site.Row))
		}
		c.Panel(panel)
	}
	r.drawFooter(c, layout.Top+layout.Height, r.keys(layout))
}

func (r *round) drawStatus(c view.Canvas, layout view.Layout) {
	g := r.game
	label, value := "Best", strconv.Itoa(r.state.Best(r.kind()))
	if r.setup.Request.Bot {
		label, value = "Player", "bot"
	}
	left := view.Figures("Score", strconv.Itoa(g.Score), "Length", strconv.Itoa(g.Board.Length), label, value)
	var right view.Line
	if g.Delay > 0 {
		right = view.Say(view.Strong, fmt.Sprintf("%.1f", 1/g.Delay.Seconds())).Then(view.Dim, " cells/s")
	}
	if inner := layout.Width - 2; left.Width()+2+right.Width() <= inner {
		c.Write(layout.Left+1, layout.Top-1, left)
		c.Write(layout.Left+1+inner-right.Width(), layout.Top-1, right)
	} else {
		c.Footer(layout.Top-1, left)
	}
}

// keys returns the line beneath the board. A panel has its own.
func (r *round) keys(layout view.Layout) view.Line {
	g := r.game
	switch {
	case !g.Running():
		return nil
	case g.Stage == play.Ready && g.Count > 0:
		return view.Say(view.Accent, fmt.Sprintf("Get ready... %d", g.Count))
	case layout.Dense():
		return view.Say(view.Dim, "Full size needs "+size(layout.Wants))
	}
	keys := []string{"arrows", "steer", "p", "pause", "m", "sound", "q", "quit"}
	if !g.Welcomed() {
		keys[2], keys[3] = "x", "end game"
	}
	if r.setup.Request.Bot {
		keys = keys[2:]
	}
	return view.Keys(keys...)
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
		lines = append(lines, view.Say(view.Alert, "This server cannot pause."))
	}
	c.Panel(view.Panel{Title: view.Say(view.Alert, "Terminal too small"), Lines: lines})
}

func (r *round) connectionPanel() view.Panel {
	g, retry := r.game, view.Keys("Enter", "try again", "Esc", "back", "q", "quit")
	switch {
	case g.Outcome.Err != nil:
		return view.Panel{Title: view.Say(view.Alert, "No game"), Lines: []view.Line{nil, view.Say(view.Plain, sentence(g.Outcome.Err.Error())), nil, retry}}
	case g.Stage == play.Over:
		return view.Panel{Title: view.Say(view.Accent, "No game"), Lines: []view.Line{nil, view.Say(view.Plain, "You left before it began."), nil, retry}}
	}
	return view.Panel{Title: view.Say(view.Accent, "Connecting"), Lines: []view.Line{
		nil, view.Say(view.Plain, cmp.Or(r.addr, "a game on this machine")), nil, view.Keys("Esc", "cancel", "q", "quit"),
	}}
}

var causes = map[wire.Cause]string{wire.HitWall: "You hit the wall.", wire.HitSelf: "You ran into yourself."}

// panel returns what lies over the board, if anything does.
func (r *round) panel() (p view.Panel, shown bool) {
	g, o := r.game, r.game.Outcome
	title, why := view.Say(view.Alert, "Game over"), causes[o.Cause]
	switch {
	case g.Running():
		return p, false
	case g.Stage == play.Paused:
		return view.Panel{Title: view.Say(view.Accent, "Paused"), Lines: []view.Line{
			nil, view.Say(view.Plain, fmt.Sprintf("The game waits up to %.0f minutes.", wire.MaxPause.Minutes())),
			nil, view.Keys("p", "resume", "x", "end game", "q", "quit"),
		}}, true
	case o.Err != nil:
		title, why = view.Say(view.Alert, "Connection lost"), sentence(o.Err.Error())
	case o.Cause == wire.Won:
		title, why = view.Say(view.Accent, "You win"), "You filled the board!"
	case o.Left:
		why = "You left the game."
	case o.Goodbye != "":
		why = fmt.Sprintf("It ended because %.200s.", o.Goodbye)
	}

	p.Title, p.Lines = title, []view.Line{nil}
	if why != "" {
		p.Lines = append(p.Lines, view.Say(view.Plain, why), nil)
	}
	p.Lines = append(p.Lines,
		view.Figures("Score", strconv.Itoa(g.Score), "Length", strconv.Itoa(g.Board.Length), "Time", clock(g.Elapsed)),
		r.standing(), nil, view.Keys("Enter", "play again", "Esc", "menu", "q", "quit"))
	return p, true
}

func (r *round) standing() view.Line {
	switch {
	case r.setup.Request.Bot:
		return view.Say(view.Dim, "The autopilot sets no records.")
	case r.game.Score <= r.best:
		return view.Figures("Personal best", strconv.Itoa(r.best))
	case r.best == 0:
		return view.Say(view.Accent, "New personal best!")
	}
	return view.Say(view.Accent, fmt.Sprintf("New personal best, up from %d!", r.best))
}

// sentence gives an error's text a capital.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func clock(d time.Duration) string {
	seconds := int(d.Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
