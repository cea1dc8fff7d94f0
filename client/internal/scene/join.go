package scene

import (
	"strings"

	"netsnake/client/internal/address"
	"netsnake/client/internal/key"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

// join asks for a server. Place 0 is the address being typed, and the recent ones follow.
type join struct {
	*Client
	recent  []string // as they were on opening: a visit must not move them under the cursor
	cursor  cursor
	typed   string
	problem string
	purpose string
}

const toPlay, toWatch, forScores = "play", "watch", "scores"

var purposes = []string{toPlay, toWatch, forScores}

func newJoin(c *Client) *join {
	return &join{Client: c, recent: c.state.Recent, cursor: cursor(min(len(c.state.Recent), 1)), purpose: toPlay}
}

func (j *join) paste(k key.Key) {
	j.cursor = 0
	j.press(k)
}

func (j *join) chosen() string {
	if j.cursor > 0 {
		return j.recent[j.cursor-1]
	}
	return j.typed
}

func (j *join) press(k key.Key) {
	j.problem = ""
	j.cursor.move(k, 1+len(j.recent))
	switch {
	case k == key.Escape:
		j.page = j.menu
	case k == key.Enter || k == ' ' && j.cursor > 0:
		j.connect()
	case sideways(k) != 0 && !j.setup.Request.Classic:
		j.purpose = after(purposes, j.purpose, sideways(k))
	case k == key.Clear:
		j.cursor, j.typed = 0, ""
	case k == key.Backspace: // on a recent address, it edits that
		text := []rune(j.chosen())
		j.cursor, j.typed = 0, string(text[:max(len(text)-1, 0)])
	case k > '~':
		j.problem = "An address takes Latin letters: switch the keyboard layout."
	case k > key.None && len(j.typed) < address.MaxLength:
		j.cursor, j.typed = 0, j.typed+string(k)
	}
}

func (j *join) connect() {
	words := strings.Fields(j.chosen())
	if len(words) == 0 {
		j.problem = "Type a host's name or address first."
	} else if addr, err := address.Parse(words); err != nil {
		j.problem = err.Error()
	} else if j.purpose == forScores {
		j.showLeaders(addr, j, wire.Table{})
	} else {
		j.startRound(addr, j.newRequest(addr, j.purpose == toWatch), j)
	}
}

func (j *join) draw(c view.Canvas) {
	width := max(min(44, c.Width-10), 4)
	typed := j.typed
	if j.cursor == 0 {
		typed += "_"
	} else if typed == "" {
		typed = "(type another)"
	}
	lines := []view.Line{nil, view.Say(view.Dim, "HOST or HOST:PORT"), j.cursor.line(0, width, typed[max(len(typed)-width, 0):])}
	if len(j.recent) > 0 {
		lines = append(lines, nil, view.Say(view.Dim, "Recent"))
	}
	for i, addr := range j.recent {
		lines = append(lines, j.cursor.line(1+i, width, addr[:min(len(addr), width)]))
	}
	if !j.setup.Request.Classic {
		lines = append(lines, nil, tabs(purposes, j.purpose))
	}
	if room := j.setup.Request.Room; room != "" && j.purpose != forScores {
		lines = append(lines, view.Figures("Room", room))
	}
	if j.problem != "" {
		lines = append(lines, nil, view.Say(view.Alert, sentence(j.problem)))
	}
	j.drawPage(c, "Join a server", append(lines, nil), view.Keys("Enter", "connect", "Esc", "back", "Ctrl-U", "clear"))
}
