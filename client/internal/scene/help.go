package scene

import (
	"fmt"
	"strings"

	"netsnake/client/internal/key"
	"netsnake/client/internal/view"
)

// newHelpPage returns the page that lists the keys and the rules.
func newHelpPage(nav navigator, back page, bound *key.Bindings, canSuspend bool) page {
	content := func(width int) (view.Line, []view.Line) { return helpContent(*bound, canSuspend, width) }
	return &listPage{nav: nav, back: back, title: "Help", content: content}
}

func helpContent(bound key.Bindings, canSuspend bool, width int) (heading view.Line, rows []view.Line) {
	keys, preset := [][2]string{{"", ""}, {"arrows", "steer"}, {"8 4 2 6", "steer, too"}}, bound.Steering()
	if preset != "" {
		keys = append(keys, [2]string{preset, "steer, too"})
	}
	for _, a := range key.Actions() {
		if _, steers := a.Command.Direction(); !steers {
			keys = append(keys, [2]string{strings.Join(append(bound.Labels(a.Command), a.FixedLabels()...), ", "), a.Label})
		} else if preset == "" {
			keys = append(keys, [2]string{strings.Join(bound.Labels(a.Command), ", "), a.Label})
		}
	}
	if canSuspend {
		keys = append(keys, [2]string{"Ctrl-Z", "suspend"})
	}
	for _, k := range keys {
		rows = append(rows, view.Text(view.Strong, fmt.Sprintf("%-15s", k[0])).Then(view.Plain, fmt.Sprintf("%-13s", k[1])))
	}
	for _, text := range []string{"", "A meal scores 10. Alone, it speeds you up.", "Up to three quick turns queue.", "To end a solo game, pause it first.", "Head-on, only the longer snake lives."} {
		rows = append(rows, view.Text(view.Dim, text).Wrap(width)...)
	}
	return view.Text(view.Plain, "Eat to grow. Do not crash."), rows
}
