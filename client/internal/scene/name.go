package scene

import (
	"slices"
	"strings"
	"unicode"

	"netsnake/client/internal/key"
	"netsnake/client/internal/screen"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

const notUTF8Note = "That was not typed in UTF-8. Keep to ASCII, or set the terminal and its locale to UTF-8."

// A namePage is for typing the name of the player, or of a room.
type namePage struct {
	basePage
	nav         navigator
	back        page
	title, hint string
	typed       []rune
	accept      func(string)
	problem     string
}

func (*namePage) status() status { return status{typing: true} }

func (*namePage) toggles(k key.Key) bool { return k == key.Enter }

func (n *namePage) paste(k key.Key) { n.press(k) }

func (n *namePage) press(k key.Key) {
	n.problem = ""
	switch name := strings.TrimSpace(string(n.typed)); {
	case k == key.Escape:
		n.nav.show(n.back)
	case k == key.Enter:
		if err := wire.CheckName(name); err != nil && name != "" {
			n.problem = capitalize(err.Error()) + "."
			return
		}
		n.accept(name)
		n.nav.show(n.back)
	case k == key.Clear:
		n.typed = nil
	case k == key.Backspace:
		n.typed = n.typed[:max(len(n.typed)-1, 0)]
	case k > key.None && len(n.typed) < wire.MaxName:
		n.typed = append(n.typed, rune(k))
	}
}

func (n *namePage) draw(c view.Canvas) *footer {
	width := min(2*wire.MaxName+1, view.TextWidth(c.Format)-4)
	shown := n.typed
	for len(shown) > 0 && screen.Width(string(shown)) >= width {
		shown = shown[1:]
	}
	lines := []view.Line{nil, cursor(0).line(0, width, string(shown)+"_"), nil, view.Text(view.Dim, n.hint)}
	problem := n.problem
	if slices.Contains(n.typed, unicode.ReplacementChar) {
		problem = notUTF8Note
	}
	if problem != "" {
		lines = append(lines, nil, view.Text(view.Alert, problem))
	}
	drawPanel(c, n.title, append(lines, nil))
	return bottomFooter(c, "Enter", "keep", "Esc", "back", "Ctrl-U", "clear")
}
