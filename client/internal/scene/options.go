package scene

import (
	"cmp"
	"fmt"

	"netsnake/client/internal/key"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

// settings is the Options page.
type settings struct {
	*Client
	cursor cursor
}

type option struct {
	label, value, hint string
	step               func(by int)
}

var hints = map[string]string{
	string(wire.Solo):   "The original game: walls are fatal.",
	string(wire.Wrap):   "Leave by one edge, come back by another.",
	string(wire.Duel):   "One on one: the last alive wins.",
	string(wire.Arena):  "Up to six snakes come and go.",
	string(wire.Slow):   "Two thirds of the original's pace.",
	string(wire.Normal): "The original's pace.",
	string(wire.Fast):   "Five moves to the original's three.",
}

func (c *Client) stepMode(by int) {
	mode := after(wire.Modes(), c.options.Mode, by)
	c.choose(func(s *saved.Options) { s.Mode = mode })
}

// typed returns an option that opens a field.
func (o *settings) typed(label, value, none, hint, more string, keep func(string)) option {
	return option{label, cmp.Or(value, none), hint, func(int) {
		o.page = &field{Client: o.Client, origin: o, title: label, hint: more, typed: []rune(value), keep: keep}
	}}
}

func (o *settings) list() []option {
	current := o.options
	list := []option{
		{"Mode", string(current.Mode), hints[string(current.Mode)], o.stepMode},
		{"Speed", string(current.Speed), hints[string(current.Speed)], func(by int) {
			speed := after(wire.Speeds(), current.Speed, by)
			o.choose(func(s *saved.Options) { s.Speed = speed })
		}},
		{"Theme", current.Theme, "The colours.", func(by int) {
			theme := after(view.Themes(), current.Theme, by)
			o.choose(func(s *saved.Options) { s.Theme = theme })
		}},
		{"Sound", onOff(!current.Mute), "m also switches it, at any time.", func(int) { o.mute(!current.Mute) }},
		o.typed("Name", current.Name, wire.Anonymous, "What others and leaderboards call you.",
			fmt.Sprintf("Up to %d characters. It is not an account: anyone can use any name.", wire.MaxName),
			func(name string) { o.choose(func(s *saved.Options) { s.Name = name }) }),
		o.typed("Room", o.setup.Request.Room, "(public)", "Where friends meet. It is not saved.",
			"On a server, all who give the same room play together. Leave it empty for a public game.",
			func(room string) { o.setup.Request.Room = room }),
	}
	if o.setup.Request.Classic {
		return list[:len(list)-1] // there are no rooms
	}
	return list
}

func (o *settings) press(k key.Key) {
	list := o.list()
	o.cursor.move(k, len(list))
	switch {
	case k == key.Escape:
		o.page = o.menu
	case k == key.Left:
		list[o.cursor].step(-1)
	case k == key.Right || confirms(k):
		list[o.cursor].step(1)
	}
}

func (o *settings) draw(c view.Canvas) {
	const labelWidth, hintWidth = 7, 40
	valueWidth := min(wire.MaxName, c.TextWidth()-labelWidth-8)
	list, lines := o.list(), []view.Line{nil}
	for i, option := range list {
		lines = append(lines, o.cursor.line(i, labelWidth+valueWidth+4, view.Fit(option.label, labelWidth)+"< "+view.Fit(option.value, valueWidth)+" >"))
	}
	lines = append(lines, nil, view.Say(view.Dim, list[o.cursor].hint), nil)
	panel := view.Panel{Title: view.Say(view.Accent, "Options"), Lines: lines, Width: hintWidth}
	if top := (c.Height - len(lines) - 2) / 2; top >= 3 {
		c.Sample(top - 2)
	}
	c.Panel(panel)
	o.drawFooter(c, c.Height-1, view.Keys("arrows", "change", "Esc", "back"))
}
