package ui

import (
	"strings"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
)

// newHelpPage returns the page that lists the keys and the rules.
func newHelpPage(s *shell) page {
	content := func(width int) (view.Line, []view.Line) {
		return helpContent(s.prefs.Translator, s.prefs.keys, s.setup.CanSuspend, width)
	}
	return &listPage{basePage: basePage{s}, back: s.menu, title: "Help", content: content}
}

var rules = []text.Message{"A meal scores 10. Alone, it speeds you up.", "Up to three quick turns queue.", "To end a solo game, pause it first.", "Head-on, only the longer snake lives."}

func helpContent(t view.Translator, bound key.Bindings, canSuspend bool, width int) (heading view.Line, rows []view.Line) {
	add := func(keys string, does text.Message) {
		rows = append(rows, view.Text(view.Strong, view.Pad(keys, 15)).Then(view.Plain, view.Pad(t.T(does), 13)))
	}
	add("", "")
	add(t.T("arrows"), "steer")
	add("8 4 2 6", "steer, too")
	preset := bound.Steering()
	if preset != "" {
		add(t.T(preset), "steer, too")
	}
	for _, a := range key.Actions() {
		if _, steers := a.Command.Direction(); !steers {
			add(strings.Join(append(bound.Labels(a.Command), a.FixedLabels()...), ", "), a.Label)
		} else if preset == "" {
			add(strings.Join(bound.Labels(a.Command), ", "), a.Label)
		}
	}
	if canSuspend {
		add(t.T("Ctrl-Z"), "suspend")
	}
	rows = append(rows, view.Text(view.Dim, ""))
	for _, rule := range rules {
		rows = append(rows, t.Say(view.Dim, rule).Wrap(width)...)
	}
	return t.Say(view.Plain, "Eat to grow. Do not crash."), rows
}
