package scene

import (
	"fmt"

	"netsnake/client/internal/key"
	"netsnake/client/internal/view"
)

// A cursor is the selected place in a list.
type cursor int

// move goes round the ends of a list of n.
func (c *cursor) move(k key.Key, n int) {
	switch k {
	case key.Up:
		*c = (*c + cursor(n) - 1) % cursor(n)
	case key.Down:
		*c = (*c + 1) % cursor(n)
	}
}

// line returns item i, padded to width. Marks show the selection where there is no colour.
func (c cursor) line(i, width int, text string) view.Line {
	if int(c) == i {
		return view.Say(view.Selected, fmt.Sprintf(" » %-*s ", width, text))
	}
	return view.Say(view.Plain, fmt.Sprintf("   %-*s ", width, text))
}

func confirms(k key.Key) bool { return k == key.Enter || k == ' ' }

type menu struct {
	*Client
	cursor cursor
}

type item struct {
	label string
	open  func()
}

func (m *menu) items() []item {
	return []item{
		{"Play here", func() { m.startRound("", m) }},
		{"Join a server", func() { m.page = newJoin(m.Client) }},
		{"Options", func() { m.page = &settings{Client: m.Client} }},
		{"Best scores", func() { m.page = &listing{Client: m.Client, title: "Best scores", content: m.bestScores} }},
		{"Help", func() { m.page = &listing{Client: m.Client, title: "Help", content: m.help} }},
		{"Quit", m.Quit},
	}
}

func (m *menu) press(k key.Key) {
	items := m.items()
	if m.cursor.move(k, len(items)); confirms(k) {
		items[m.cursor].open()
	}
}

func (m *menu) draw(c view.Canvas) {
	const labelWidth = 16
	items := m.items()
	below := len(items) + 6 // the sample snake, the items and the options, with gaps

	// The top gives way first, and then the selection stays in view.
	y := min((c.Height-len(items))/2, c.Height-2-int(m.cursor))
	if height := view.LogoSize.Height + below; c.Width >= view.LogoSize.Width && c.Height > height+1 {
		top := (c.Height - 1 - height) / 2
		c.Logo(top)
		c.Sample(top + view.LogoSize.Height + 1)
		y = top + view.LogoSize.Height + 4
	} else {
		c.Center(y-2, view.Say(view.Accent, "N E T S N A K E"))
	}
	for i, item := range items {
		c.Center(y+i, m.cursor.line(i, labelWidth, item.label))
	}
	if y += len(items) + 1; y < c.Height-1 {
		c.Footer(y, view.Figures("Mode", string(m.options.Mode), "Speed", string(m.options.Speed), "Sound", onOff(!m.options.Mute)))
	}
	m.drawFooter(c, c.Height-1, view.Keys("Enter", "select", "arrows", "move", "q", "quit"))
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
