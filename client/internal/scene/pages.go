package scene

import (
	"fmt"

	"netsnake/client/internal/key"
	"netsnake/client/internal/view"
)

func (c *Client) drawPage(canvas view.Canvas, title string, lines []view.Line, keys view.Line) {
	canvas.Panel(view.Panel{Title: view.Say(view.Accent, title), Lines: lines})
	c.drawFooter(canvas, canvas.Height-1, keys)
}

// A listing is a page to read, which scrolls if it must.
type listing struct {
	*Client
	title   string
	heading view.Line
	rows    []view.Line
	first   int
}

func (l *listing) press(k key.Key) {
	switch {
	case k == key.Escape || confirms(k):
		l.page = l.menu
	case k == key.Up:
		l.first--
	case k == key.Down:
		l.first++
	}
}

func (l *listing) draw(c view.Canvas) {
	const frame = 7 // the border, gaps, heading and footer
	shown, keys := min(max(c.Height-frame, 1), len(l.rows)), view.Keys("Esc", "back")
	if l.first = max(min(l.first, len(l.rows)-shown), 0); shown < len(l.rows) {
		keys = view.Keys("arrows", "scroll", "Esc", "back")
	}
	lines := append([]view.Line{nil, l.heading}, l.rows[l.first:][:shown]...)
	l.drawPage(c, l.title, append(lines, nil), keys)
}

func newScores(c *Client) *listing {
	const columns = "%-5.5s %-7.7s %-7.7s %-10.10s"
	l := &listing{Client: c, title: "Best scores", heading: view.Say(view.Dim, "No scores yet. Eat something!")}
	for _, b := range c.state.Ranked() {
		l.heading = view.Say(view.Dim, " Score  ").Then(view.Dim, fmt.Sprintf(columns, "Mode", "Speed", "Board", "Date"))
		kind := fmt.Sprintf(columns, b.Mode, b.Speed, fmt.Sprintf("%dx%d", b.Rows, b.Cols), b.Date)
		l.rows = append(l.rows, view.Say(view.Accent, fmt.Sprintf("%6d  ", b.Score)).Then(view.Plain, kind))
	}
	return l
}

func newHelp(c *Client) *listing {
	l := &listing{Client: c, title: "Help", heading: view.Say(view.Plain, "Eat to grow. Do not crash.")}
	keys := [][2]string{
		{"", ""},
		{"arrows", "steer"},
		{"WASD or hjkl", "steer, too"},
		{"p, Space, Esc", "pause and resume"},
		{"x", "end a paused game"},
		{"Enter or r", "play again"},
		{"m", "sound on or off"},
		{"q or Ctrl-C", "quit"},
	}
	if c.setup.CanSuspend {
		keys = append(keys, [2]string{"Ctrl-Z", "suspend"})
	}
	for _, k := range keys {
		l.rows = append(l.rows, view.Say(view.Strong, fmt.Sprintf("%-16s", k[0])).Then(view.Plain, fmt.Sprintf("%-18s", k[1])))
	}
	l.rows = append(l.rows, nil, view.Say(view.Dim, "A meal scores 10 and speeds you up."), view.Say(view.Dim, "Up to three quick turns queue."))
	return l
}
