package ui

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

const notUTF8Note text.Message = "That was not typed in UTF-8. Keep to ASCII, or set the terminal and its locale to UTF-8."

// A namePage is for typing the name of the player or of a room, or a code or a password.
type namePage struct {
	basePage
	back    page
	title   text.Message
	hint    string
	enter   text.Message // what Enter does, if that is more than keeping the text
	typed   nameField
	accept  func(string)
	problem string
	secret  bool // it is a password, and others may see the screen
}

func (*namePage) status() status { return status{typing: true} }

func (*namePage) toggles(k key.Key) bool { return k == key.Enter }

func (n *namePage) paste(k key.Key) { n.press(k) }

func (n *namePage) press(k key.Key) {
	n.problem = ""
	switch {
	case k == key.Escape:
		n.show(n.back)
	case k == key.Enter:
		n.submit()
	case n.secret:
		n.typed.editUpTo(wire.MaxPassword, k)
	default:
		n.typed.edit(k)
	}
}

// submit goes back, unless accept has shown another page.
func (n *namePage) submit() {
	value, shown := string(n.typed), n.page
	if !n.secret {
		value, n.problem = n.typed.value(n.prefs.Translator)
	}
	if n.problem != "" {
		return
	}
	n.accept(value)
	if n.page == shown {
		n.show(n.back)
	}
}

func (n *namePage) draw(c view.Canvas) *footer {
	width := min(2*wire.MaxName+1, view.TextWidth(c.Format)-4)
	lines := []view.Line{nil, n.typed.line("", width, n.secret), nil, view.Text(view.Dim, n.hint)}
	problem := n.problem
	if slices.Contains(n.typed, unicode.ReplacementChar) {
		problem = c.T(notUTF8Note)
	}
	if problem != "" {
		lines = append(lines, nil, view.Text(view.Alert, problem))
	}
	drawPanel(c, n.title, append(lines, nil))
	return bottomFooter(c, "Enter", cmp.Or(n.enter, "keep"), "Esc", "back", "Ctrl-U", "clear")
}

// A nameField is the name of a player or a room, as it is being typed.
type nameField []rune

// edit handles the keys that change the text.
func (f *nameField) edit(k key.Key) { f.editUpTo(wire.MaxName, k) }

// shown returns the text, or stars for a secret one.
func (f nameField) shown(secret bool) nameField {
	if secret {
		return nameField(strings.Repeat("*", len(f)))
	}
	return f
}

func (f *nameField) editUpTo(limit int, k key.Key) {
	switch {
	case k == key.Clear:
		*f = nil
	case k == key.Backspace:
		*f = (*f)[:max(len(*f)-1, 0)]
	case k > key.None:
		longer := []rune(norm.NFC.String(string(*f) + string(k))) // k may only complete the last letter
		if len(longer) <= limit {
			*f = longer
		}
	}
}

// value returns the name, which may be empty, or else a sentence on what is wrong with it.
func (f nameField) value(t view.Translator) (name, problem string) {
	name = strings.TrimSpace(string(f))
	if slices.Contains(f, unicode.ReplacementChar) {
		return "", t.T(notUTF8Note)
	}
	if err := wire.CheckName(name); err != nil && name != "" {
		return "", capitalize(t.Explain(err)) + "."
	}
	return name, ""
}

// line is cursor.line for a field that is being typed in. After its label it has as much of the end of the text as fits.
func (f nameField) line(label string, width int, secret bool) view.Line {
	end := f.shown(secret)
	for len(end) > 0 && screen.Width(label+string(end)) >= width {
		end = end[1:]
	}
	before := label + string(end)
	return view.Text(view.Selected, selectionMark+before).ThenCaret(view.Pad("_", width-screen.Width(before))+" ", string(f))
}
