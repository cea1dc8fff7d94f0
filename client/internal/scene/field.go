package scene

import (
	"strings"

	"netsnake/client/internal/key"
	"netsnake/client/internal/screen"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

// A typist is a page on which letters are text, and not commands.
type typist interface{ paste(key.Key) }

// A field is a page for typing the name of the player, or of a room.
type field struct {
	*Client
	origin      page
	title, hint string
	typed       []rune
	keep        func(string)
	problem     string
}

func (f *field) paste(k key.Key) { f.press(k) }

func (f *field) press(k key.Key) {
	f.problem = ""
	switch name := strings.TrimSpace(string(f.typed)); {
	case k == key.Escape:
		f.page = f.origin
	case k == key.Enter:
		if err := wire.CheckName(name); err != nil && name != "" {
			f.problem = sentence(err.Error()) + "."
			return
		}
		f.keep(name)
		f.page = f.origin
	case k == key.Clear:
		f.typed = nil
	case k == key.Backspace:
		f.typed = f.typed[:max(len(f.typed)-1, 0)]
	case k > key.None && len(f.typed) < wire.MaxName:
		f.typed = append(f.typed, rune(k))
	}
}

func (f *field) draw(c view.Canvas) {
	width := min(2*wire.MaxName+1, c.TextWidth()-4)
	shown := f.typed
	for len(shown) > 0 && screen.Width(string(shown)) >= width {
		shown = shown[1:]
	}
	lines := []view.Line{nil, cursor(0).line(0, width, string(shown)+"_"), nil, view.Say(view.Dim, f.hint)}
	if f.problem != "" {
		lines = append(lines, nil, view.Say(view.Alert, f.problem))
	}
	f.drawPage(c, f.title, append(lines, nil), view.Keys("Enter", "keep", "Esc", "back", "Ctrl-U", "clear"))
}
