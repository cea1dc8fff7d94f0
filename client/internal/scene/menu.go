package scene

import (
	"cmp"

	"netsnake/client/internal/key"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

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
		{"Play here", func() { m.startRound("", m.newRequest("", false), m) }},
		{"Join a server", func() { m.page = newJoin(m.Client) }},
		{"Options", func() { m.page = &settings{Client: m.Client} }},
		{"Best scores", func() { m.page = &listing{Client: m.Client, origin: m, title: "Best scores", content: m.bestScores} }},
		{"Help", func() { m.page = &listing{Client: m.Client, origin: m, title: "Help", content: m.help} }},
		{"Quit", m.Quit},
	}
}

func (m *menu) press(k key.Key) {
	items := m.items()
	m.cursor.move(k, len(items))
	if confirms(k) {
		items[m.cursor].open()
	} else if sideways(k) != 0 {
		m.stepMode(sideways(k))
	}
}

func (m *menu) draw(c view.Canvas) {
	const labelWidth = 16
	items := m.items()
	below := len(items) + 9 // the sample snake, the items, the modes and the options, with gaps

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
	y += len(items) + 1
	for i, line := range []view.Line{
		tabs(wire.Modes(), m.options.Mode), view.Say(view.Dim, hints[string(m.options.Mode)]), nil,
		view.Figures("Name", cmp.Or(m.options.Name, wire.Anonymous), "Speed", string(m.options.Speed), "Sound", onOff(!m.options.Mute)),
	} {
		if y+i < c.Height-1 {
			c.Footer(y+i, line)
		}
	}
	m.drawFooter(c, c.Height-1, view.Keys("Enter", "select", "arrows", "move, change mode", "q", "quit"))
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
