package e2e

import (
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

func TestCursorIsAtTheCaretOnlyWhileTyping(t *testing.T) {
	t.Parallel()
	term := netsnake(t)
	typeAnAddress(term)
	term.Press("C-l")
	term.Resize(40, 14)
	term.Watch("the cursor at the caret in a small window", func(screen string) bool {
		return strings.Count(screen, "\n") <= 14 && cursorIsAtCaret(term, screen)
	})
	leaveTheField(term)
}

func TestCursorIsAtTheCaretOnWindows(t *testing.T) {
	t.Parallel()
	term := rig.InTerminal(t, 80, 24, rig.Wine(t, rig.Command(t, "netsnake.exe"))...)
	typeAnAddress(term)
	leaveTheField(term)
}

func typeAnAddress(term *rig.Terminal) {
	term.WaitFor("Options")
	term.Press("Down", "Enter")
	term.WaitFor("HOST or HOST:PORT")
	term.Type("snake")
	term.Watch("the cursor at the caret", func(screen string) bool { return cursorIsAtCaret(term, screen) })
}

func cursorIsAtCaret(term *rig.Terminal, screen string) bool {
	x, y, shown := term.Cursor()
	lines := strings.Split(screen, "\n")
	before, _, found := strings.Cut(lines[min(y, len(lines)-1)], "snake_")
	return shown && found && x == len([]rune(before+"snake"))
}

func leaveTheField(term *rig.Terminal) {
	term.Press("Escape")
	term.Watch("the menu with no cursor", func(screen string) bool {
		_, _, shown := term.Cursor()
		return strings.Contains(screen, "Options") && !shown
	})
}
