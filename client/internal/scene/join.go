package scene

import (
	"strings"

	"netsnake/client/internal/key"
	"netsnake/client/internal/link"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

// A joinPage asks for a server. Item 0 is the address being typed, and the recent ones follow.
type joinPage struct {
	basePage
	nav     navigator
	prefs   *preferences
	recent  []string // as they were on opening: a visit must not move them under the cursor
	cursor  cursor
	typed   string
	problem string
	purpose string
}

const toPlay, toWatch, forScores = "play", "watch", "scores"

var purposes = []string{toPlay, toWatch, forScores}

func newJoinPage(nav navigator, prefs *preferences) *joinPage {
	recent := prefs.state.Recent
	return &joinPage{nav: nav, prefs: prefs, recent: recent, cursor: cursor(min(len(recent), 1)), purpose: toPlay}
}

func (*joinPage) status() status { return status{typing: true} }

func (*joinPage) toggles(key.Key) bool { return false }

func (j *joinPage) paste(k key.Key) {
	j.cursor = 0
	j.press(k)
}

func (j *joinPage) chosen() string {
	if j.cursor > 0 {
		return j.recent[j.cursor-1]
	}
	return j.typed
}

func (j *joinPage) press(k key.Key) {
	j.problem = ""
	j.cursor.move(k, 1+len(j.recent))
	switch {
	case k == key.Escape:
		j.nav.showMenu()
	case k == key.Enter || k == ' ' && j.cursor > 0:
		j.connect()
	case horizontalStep(k) != 0 && !j.prefs.request.Classic:
		j.purpose = cycle(purposes, j.purpose, horizontalStep(k))
	case k == key.Clear:
		j.cursor, j.typed = 0, ""
	case k == key.Backspace: // on a recent address, it edits that
		text := []rune(j.chosen())
		j.cursor, j.typed = 0, string(text[:max(len(text)-1, 0)])
	case k > '~':
		j.problem = "An address takes Latin letters: switch the keyboard layout."
	case k > key.None && len(j.typed) < link.MaxAddress:
		j.cursor, j.typed = 0, j.typed+string(k)
	}
}

func (j *joinPage) connect() {
	words := strings.Fields(j.chosen())
	if len(words) == 0 {
		j.problem = "Type a host's name or address first."
	} else if addr, err := link.ParseAddress(words); err != nil {
		j.problem = err.Error()
	} else if j.purpose == forScores {
		j.nav.showLeaderboard(addr, j, wire.Table{})
	} else {
		j.nav.startGame(gameSetup{addr: addr, request: j.prefs.newRequest(addr, j.purpose == toWatch), back: j})
	}
}

func (j *joinPage) draw(c view.Canvas) *footer {
	width := max(min(44, c.Width-10), 4)
	typed := j.typed
	if j.cursor == 0 {
		typed += "_"
	} else if typed == "" {
		typed = "(type another)"
	}
	lines := []view.Line{nil, view.Text(view.Dim, "HOST or HOST:PORT"), j.cursor.line(0, width, typed[max(len(typed)-width, 0):])}
	if len(j.recent) > 0 {
		lines = append(lines, nil, view.Text(view.Dim, "Recent"))
	}
	for i, addr := range j.recent {
		lines = append(lines, j.cursor.line(1+i, width, addr[:min(len(addr), width)]))
	}
	if !j.prefs.request.Classic {
		lines = append(lines, nil, tabs(purposes, j.purpose))
	}
	if room := j.prefs.request.Room; room != "" && j.purpose != forScores {
		lines = append(lines, view.Stats("Room", room))
	}
	if j.problem != "" {
		lines = append(lines, nil, view.Text(view.Alert, capitalize(j.problem)))
	}
	drawPanel(c, "Join a server", append(lines, nil))
	return bottomFooter(c, "Enter", "connect", "Esc", "back", "Ctrl-U", "clear")
}
