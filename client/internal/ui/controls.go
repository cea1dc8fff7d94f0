package ui

import (
	"fmt"
	"slices"
	"strings"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
)

// A controlsPage lets the player bind keys, by a preset or one action at a time.
type controlsPage struct {
	basePage
	back   page
	cursor cursor

	binding *key.Action // the one whose key is to be pressed next, if any
	note    view.Line   // what came of the last key
}

type control struct {
	label, value, hint string
	choose             func()
}

func (p *controlsPage) list() (list []control) {
	t, keys := p.prefs.Translator, p.prefs.keys
	for _, preset := range key.Presets() {
		inUse := ""
		if keys.Steering() == preset.Name {
			inUse = t.T("in use")
		}
		list = append(list, control{t.T("Use %s", preset.Name), inUse, t.T("Steer with these, beside the arrows."), func() { p.usePreset(preset) }})
	}
	for _, a := range key.Actions() {
		hint := t.T("Enter changes its key.")
		if _, steers := a.Command.Direction(); steers {
			hint = t.T("The arrows and 8 4 2 6 always steer.")
		} else if fixed := a.FixedLabels(); fixed != nil {
			hint = t.T("Always, too: %s.", strings.Join(fixed, ", "))
		}
		list = append(list, control{capitalize(t.T(a.Label)), strings.Join(keys.Labels(a.Command), " "), hint, func() { p.binding = &a }})
	}
	return append(list, control{t.T("Reset all"), "", t.T("Go back to the keys of a first start."), func() { p.prefs.setKeys(key.Defaults()) }})
}

func (p *controlsPage) usePreset(preset key.Preset) {
	before, after := p.prefs.keys, p.prefs.keys.With(preset)
	p.prefs.setKeys(after)
	var moved []string
	for _, a := range key.Actions() {
		if _, steers := a.Command.Direction(); !steers && !slices.Equal(before.Labels(a.Command), after.Labels(a.Command)) {
			moved = append(moved, p.prefs.T("%q has moved to %s.", capitalize(p.prefs.T(a.Label)), after.Label(a.Command)))
		}
	}
	if moved != nil {
		p.note = view.Text(view.Accent, strings.Join(moved, " "))
	}
}

func (p *controlsPage) status() status { return status{binding: p.binding != nil} }

func (p *controlsPage) press(k key.Key) {
	p.note = nil
	switch list := p.list(); {
	case p.binding != nil && k == key.Escape:
		p.binding = nil
	case p.binding != nil:
		p.bind(k)
	case k == key.Escape:
		p.show(p.back)
	case isConfirm(k):
		list[p.cursor].choose()
	default:
		p.cursor.move(k, len(list))
	}
}

// bind goes on waiting after a refusal, so that the next try is not taken for a command.
func (p *controlsPage) bind(k key.Key) {
	keys, err := p.prefs.keys.Bind(p.binding.Command, k)
	if err != nil {
		p.note = p.prefs.Say(view.Alert, "No: %v.", err)
		return
	}
	p.prefs.setKeys(keys)
	p.binding = nil
}

func (p *controlsPage) draw(c view.Canvas) *footer {
	const labelWidth, valueWidth, noteWidth = 15, 7, 50
	list := p.list()
	note, keys := view.Text(view.Dim, list[p.cursor].hint), []text.Message{"Enter", "choose", "Esc", "back"}
	if p.binding != nil {
		list[p.cursor].value = "_"
		note, keys = c.Say(view.Accent, "Press the key for %q.", p.binding.Label), []text.Message{"Esc", "cancel"}
	}
	if p.note != nil {
		note = p.note
	}

	// Where the list must scroll, the cursor stays near its middle.
	_, count := rowsInView(c.Format, 0, len(list))
	first, _ := rowsInView(c.Format, int(p.cursor)-count/2, len(list))
	lines := []view.Line{nil}
	for i := first; i < first+count; i++ {
		lines = append(lines, p.cursor.line(i, labelWidth+valueWidth, view.Fit(list[i].label, labelWidth)+list[i].value))
	}
	title := c.T("Controls")
	if count < len(list) {
		title += fmt.Sprintf(" %d/%d", p.cursor+1, len(list))
	}
	c.Panel(view.Panel{Title: view.Text(view.Accent, title), Lines: append(lines, nil, note), Width: noteWidth})
	return bottomFooter(c, keys...)
}
