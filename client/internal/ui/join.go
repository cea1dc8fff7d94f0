package ui

import (
	"slices"
	"strings"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/wire"
)

// maxRecent bounds the recent servers that are listed and probed, since their file can be edited.
const maxRecent = 16

// A joinPage asks for a server: one that is typed, one on the local network, or a recent one.
type joinPage struct {
	basePage
	opened time.Time
	recent []string // as they were on opening: a visit must not move them under the cursor

	selected string // an address from the lists, or empty for the one being typed
	touched  bool   // a key has been pressed, so the selection is the player's
	typed    string
	problem  string
	purpose  text.Message
}

const toPlay, toWatch, forScores text.Message = "play", "watch", "scores"

var purposes = []text.Message{toPlay, toWatch, forScores}

func newJoinPage(s *shell) *joinPage {
	j := &joinPage{basePage: basePage{s}, opened: s.now, purpose: toPlay}
	for _, recent := range s.prefs.state.Recent {
		addr, err := link.ParseAddress([]string{recent})
		if err == nil && len(j.recent) < maxRecent && !slices.Contains(j.recent, addr) {
			j.recent = append(j.recent, addr)
		}
	}
	if len(j.recent) > 0 {
		j.selected = j.recent[0]
	}
	return j
}

// addrs returns the servers that are listed, those on the local network first.
func (j *joinPage) addrs() (addrs []string) {
	for _, s := range j.servers.nearby {
		addrs = append(addrs, s.addr)
	}
	for _, addr := range j.recent {
		if !slices.Contains(addrs, addr) {
			addrs = append(addrs, addr)
		}
	}
	return addrs
}

// cursor returns 0 for the address being typed. Those of the lists follow.
func (j *joinPage) cursor() cursor { return cursor(1 + slices.Index(j.addrs(), j.selected)) }

func (j *joinPage) status() status {
	s := status{typing: true, deadlines: []time.Time{j.servers.browseDue()}}
	for _, addr := range j.addrs() {
		s.deadlines = append(s.deadlines, j.servers.probeDue(addr, j.opened, probeInterval))
	}
	return s
}

func (j *joinPage) resize() { j.tick() }

func (j *joinPage) tick() {
	servers := j.servers
	if servers.isDue(servers.browseDue()) {
		servers.browse()
	}
	for _, addr := range j.addrs() {
		if servers.isDue(servers.probeDue(addr, j.opened, probeInterval)) {
			servers.probe(addr)
		}
	}
	if j.cursor() == 0 {
		j.selected = ""
	}
	// A server in the room is likelier to be wanted than a recent one that is not there.
	if unusable := j.selected == "" || servers.isUnreachable(j.selected); unusable && !j.touched && len(servers.nearby) > 0 {
		j.selected = servers.nearby[0].addr
	}
}

func (*joinPage) toggles(key.Key) bool { return false }

func (j *joinPage) paste(k key.Key) {
	j.selected = ""
	j.press(k)
}

func (j *joinPage) chosen() string {
	if j.selected != "" {
		return j.selected
	}
	return j.typed
}

func (j *joinPage) press(k key.Key) {
	j.problem, j.touched = "", true
	items, at := append([]string{""}, j.addrs()...), j.cursor()
	at.move(k, len(items))
	j.selected = items[at]
	switch {
	case k == key.Escape:
		j.show(j.menu)
	case k == key.Enter || k == ' ' && j.selected != "":
		j.connect()
	case horizontalStep(k) != 0 && !j.setup.Request.Classic:
		j.purpose = cycle(purposes, j.purpose, horizontalStep(k))
	case k == key.Clear:
		j.selected, j.typed = "", ""
	case k == key.Backspace: // on a listed address, it edits that
		chars := []rune(j.chosen())
		j.selected, j.typed = "", string(chars[:max(len(chars)-1, 0)])
	case k > '~':
		j.problem = j.prefs.T("An address takes Latin letters: switch the keyboard layout.")
	case k > key.None && len(j.typed) < link.MaxAddress:
		j.selected, j.typed = "", j.typed+string(k)
	}
}

func (j *joinPage) connect() {
	words := strings.Fields(j.chosen())
	if len(words) == 0 {
		j.problem = j.prefs.T("Type a host's name or address first.")
		return
	}
	addr, err := link.ParseAddress(words)
	switch setup := (gameSetup{request: j.newRequest(addr, j.purpose == toWatch), back: j}); {
	case err != nil:
		j.problem = j.prefs.Explain(err)
	case j.purpose == forScores:
		j.showLeaderboard(addr, j, wire.Table{})
	case !j.wantsRooms():
		j.startGame(setup)
	default:
		j.showRoomsOrPlay(setup)
	}
}

// wantsRooms reports whether the player has yet to say which room to go to.
func (j *joinPage) wantsRooms() bool {
	return j.purpose == toPlay && j.setup.Request.Room == "" && !j.setup.Request.Classic
}
