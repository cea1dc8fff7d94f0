package scene

import (
	"fmt"
	"slices"

	"netsnake/client/internal/key"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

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
	string(wire.Slow):   "Two thirds of the original's pace.",
	string(wire.Normal): "The original's pace.",
	string(wire.Fast):   "Five moves to the original's three.",
}

func after[T ~string](values []T, value T, by int) T {
	return values[(slices.Index(values, value)+by+len(values))%len(values)]
}

func (o *settings) list() []option {
	now := o.options
	return []option{
		{"Mode", string(now.Mode), hints[string(now.Mode)], func(by int) {
			mode := after(wire.Modes(), now.Mode, by)
			o.choose(func(s *saved.Options) { s.Mode = mode })
		}},
		{"Speed", string(now.Speed), hints[string(now.Speed)], func(by int) {
			speed := after(wire.Speeds(), now.Speed, by)
			o.choose(func(s *saved.Options) { s.Speed = speed })
		}},
		{"Theme", now.Theme, "The colours.", func(by int) {
			theme := after(view.Themes(), now.Theme, by)
			o.choose(func(s *saved.Options) { s.Theme = theme })
		}},
		{"Sound", onOff(!now.Mute), "m also switches it, at any time.", func(int) { o.mute(!now.Mute) }},
	}
}

func (o *settings) press(k key.Key) {
	list := o.list()
	switch o.cursor.move(k, len(list)); {
	case k == key.Escape:
		o.page = o.menu
	case k == key.Left:
		list[o.cursor].step(-1)
	case k == key.Right || confirms(k):
		list[o.cursor].step(1)
	}
}

func (o *settings) draw(c view.Canvas) {
	const itemWidth, hintWidth = 20, 40
	list, lines := o.list(), []view.Line{nil}
	for i, option := range list {
		lines = append(lines, o.cursor.line(i, itemWidth, fmt.Sprintf("%-9s< %-7s >", option.label, option.value)))
	}
	lines = append(lines, nil, view.Say(view.Dim, list[o.cursor].hint), nil)
	panel := view.Panel{Title: view.Say(view.Accent, "Options"), Lines: lines, Width: hintWidth}
	if top := (c.Height - len(lines) - 2) / 2; top >= 3 {
		c.Sample(top - 2)
	}
	c.Panel(panel)
	o.drawFooter(c, c.Height-1, view.Keys("arrows", "change", "Esc", "back"))
}
