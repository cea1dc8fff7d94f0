package scene

import (
	"cmp"
	"fmt"

	"netsnake/client/internal/key"
	"netsnake/client/internal/view"
)

// widthWithDate is the least at which a table of scores shows their dates.
const widthWithDate = 40

func (c *Client) drawPage(canvas view.Canvas, title string, lines []view.Line, keys view.Line) {
	canvas.Panel(view.Panel{Title: view.Say(view.Accent, title), Lines: lines})
	c.drawFooter(canvas, canvas.Height-1, keys)
}

// A listing is a page to read, which scrolls if it must.
type listing struct {
	*Client
	origin  page
	arrows  string // what they do, if that is more than scrolling
	title   string
	content func(width int) (heading view.Line, rows []view.Line)
	first   int // the top row in view; draw brings it back into range
}

func (l *listing) press(k key.Key) {
	switch {
	case k == key.Escape || confirms(k):
		l.page = l.origin
	case k == key.Up:
		l.first--
	case k == key.Down:
		l.first++
	}
}

func (l *listing) draw(c view.Canvas) {
	const frame = 7 // the border, gaps, heading and footer
	heading, rows := l.content(c.TextWidth())
	shown, keys := min(max(c.Height-frame, 1), len(rows)), view.Keys("Esc", "back")
	l.first = max(min(l.first, len(rows)-shown), 0)
	if shown < len(rows) || l.arrows != "" {
		keys = view.Keys("arrows", cmp.Or(l.arrows, "scroll"), "Esc", "back")
	}
	lines := append([]view.Line{nil, heading}, rows[l.first:][:shown]...)
	l.drawPage(c, l.title, append(lines, nil), keys)
}

func (c *Client) bestScores(width int) (heading view.Line, rows []view.Line) {
	columns := func(mode, speed, board, date string) string {
		text := fmt.Sprintf("  %-5.5s %-7.7s %-7.7s", mode, speed, board)
		if width >= widthWithDate {
			text += fmt.Sprintf(" %-10.10s", date)
		}
		return text
	}
	for _, b := range c.state.Ranked() {
		kind := columns(string(b.Mode), b.Speed, fmt.Sprintf("%dx%d", b.Rows, b.Cols), b.Date)
		rows = append(rows, view.Say(view.Accent, fmt.Sprintf("%5d", b.Score)).Then(view.Plain, kind))
	}
	if rows == nil {
		return view.Say(view.Dim, "No scores yet. Eat something!"), nil
	}
	return view.Say(view.Dim, "Score"+columns("Mode", "Speed", "Board", "Date")), rows
}

func (c *Client) help(width int) (heading view.Line, rows []view.Line) {
	keys := [][2]string{
		{"", ""},
		{"arrows", "steer"},
		{"WASD or hjkl", "steer, too"},
		{"p, Space, Esc", "pause, resume"},
		{"p and then x", "end the game"},
		{"x", "leave a room"},
		{"Enter or r", "play again"},
		{"t", "top scores"},
		{"m", "sound on, off"},
		{"q or Ctrl-C", "quit"},
	}
	if c.setup.CanSuspend {
		keys = append(keys, [2]string{"Ctrl-Z", "suspend"})
	}
	for _, k := range keys {
		rows = append(rows, view.Say(view.Strong, fmt.Sprintf("%-15s", k[0])).Then(view.Plain, fmt.Sprintf("%-13s", k[1])))
	}
	for _, text := range []string{"", "A meal scores 10. Alone, it speeds you up.", "Up to three quick turns queue.", "Head-on, only the longer snake lives."} {
		rows = append(rows, view.Say(view.Dim, text).Fold(width)...)
	}
	return view.Say(view.Plain, "Eat to grow. Do not crash."), rows
}
