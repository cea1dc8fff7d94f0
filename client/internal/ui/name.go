package ui

import (
	"slices"
	"unicode"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

const notUTF8Note text.Message = "That was not typed in UTF-8. Keep to ASCII, or set the terminal and its locale to UTF-8."

// A namePage is for typing the name of the player, or of a room.
type namePage struct {
	basePage
	back    page
	title   text.Message
	hint    string
	typed   nameField
	accept  func(string)
	problem string
}

func (*namePage) status() status { return status{typing: true} }

func (*namePage) toggles(k key.Key) bool { return k == key.Enter }

func (n *namePage) paste(k key.Key) { n.press(k) }

func (n *namePage) press(k key.Key) {
	n.problem = ""
	switch k {
	case key.Escape:
		n.show(n.back)
	case key.Enter:
		var name string
		name, n.problem = n.typed.value(n.prefs.Translator)
		if n.problem == "" {
			n.accept(name)
			n.show(n.back)
		}
	default:
		n.typed.edit(k)
	}
}

func (n *namePage) draw(c view.Canvas) *footer {
	width := min(2*wire.MaxName+1, view.TextWidth(c.Format)-4)
	lines := []view.Line{nil, n.typed.line("", width), nil, view.Text(view.Dim, n.hint)}
	problem := n.problem
	if slices.Contains(n.typed, unicode.ReplacementChar) {
		problem = c.T(notUTF8Note)
	}
	if problem != "" {
		lines = append(lines, nil, view.Text(view.Alert, problem))
	}
	drawPanel(c, n.title, append(lines, nil))
	return bottomFooter(c, "Enter", "keep", "Esc", "back", "Ctrl-U", "clear")
}
