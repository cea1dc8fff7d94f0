package scene

import (
	"fmt"

	"netsnake/client/internal/view"
)

// newHelpPage returns the page that lists the keys and the rules.
func newHelpPage(nav navigator, back page, canSuspend bool) page {
	content := func(width int) (view.Line, []view.Line) { return helpContent(canSuspend, width) }
	return &listPage{nav: nav, back: back, title: "Help", content: content}
}

func helpContent(canSuspend bool, width int) (heading view.Line, rows []view.Line) {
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
	if canSuspend {
		keys = append(keys, [2]string{"Ctrl-Z", "suspend"})
	}
	for _, k := range keys {
		rows = append(rows, view.Text(view.Strong, fmt.Sprintf("%-15s", k[0])).Then(view.Plain, fmt.Sprintf("%-13s", k[1])))
	}
	for _, text := range []string{"", "A meal scores 10. Alone, it speeds you up.", "Up to three quick turns queue.", "Head-on, only the longer snake lives."} {
		rows = append(rows, view.Text(view.Dim, text).Wrap(width)...)
	}
	return view.Text(view.Plain, "Eat to grow. Do not crash."), rows
}
