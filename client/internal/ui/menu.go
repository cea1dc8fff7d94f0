package ui

import (
	"slices"
	"strconv"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// A menuPage is the main menu.
type menuPage struct {
	basePage
	cursor cursor
}

type menuItem struct {
	label text.Message
	open  func()
}

func (m *menuPage) items() []menuItem {
	items := []menuItem{
		{"Play here", func() { m.startGame(m.gameHere(m)) }},
		{"Join a server", func() { m.show(newJoinPage(m.shell)) }},
	}
	if addr := m.setup.OnlyServer; addr != "" {
		items = append(items[:1],
			menuItem{"Rooms (of a server)", func() { m.showRoomsOrPlay(m.gameHere(m)) }},
			menuItem{"Leaderboard", func() { m.showLeaderboard(addr, m, wire.Table{}) }})
	}
	if m.invitedRoom.Room != "" {
		items = slices.Insert(items, 0, menuItem{"Back to the room", m.rejoin})
	}
	if m.hosted.running {
		items = append(items, menuItem{"Your server (on)", m.hosted.open})
	} else if m.setup.CanHost {
		items = append(items, menuItem{"Host a game", m.hosted.open})
	}
	items = append(items, menuItem{"Levels", func() { m.show(newLevelsPage(m.shell)) }})
	if !m.setup.Touch {
		items = append(items, menuItem{"Two players", func() { m.playTwo(nil, nil) }})
	}
	items = append(items, []menuItem{
		{"Options", func() { m.show(&optionsPage{basePage: m.basePage}) }},
		{"Best scores", func() { m.show(newBestsPage(m.shell)) }},
	}...)
	if addr := m.setup.OnlyServer; addr != "" {
		items = append(items, menuItem{"Devices", func() { m.showDevices(addr, m) }})
	}
	if m.setup.HasReplays {
		items = append(items, menuItem{"Replays", func() { m.show(newReplaysPage(m.shell)) }})
	}
	items = append(items, menuItem{"Help", func() { m.show(newHelpPage(m.shell)) }})
	if m.setup.PageURL == "" {
		items = append(items, menuItem{"Quit", m.Quit})
	}
	return items
}

func (m *menuPage) rejoin() {
	request := m.invitedRoom
	request.Name = m.prefs.options.Name
	m.startGame(gameSetup{request: request, back: m})
}

func (m *menuPage) press(k key.Key) {
	items := m.items()
	m.cursor.move(k, len(items))
	if isConfirm(k) {
		items[m.cursor].open()
	} else if horizontalStep(k) != 0 {
		m.prefs.stepMode(horizontalStep(k))
	}
}

func (m *menuPage) draw(c view.Canvas) *footer {
	const labelWidth = 16
	items := m.items()
	gap, beneath := 2, m.choiceLines(c)   // the gap is above the items
	if len(items) > 8 && c.Height <= 24 { // or the logo would not fit the usual terminal
		gap, beneath = 1, slices.DeleteFunc(beneath, func(l view.Line) bool { return l == nil })
	}
	below := 2 + gap + len(items) + 1 + len(beneath) // from the sample snake on

	// On a small screen the logo is dropped first. After that, the items scroll to
	// keep the selected one in view.
	y := min((c.Height-len(items))/2, c.Height-2-int(m.cursor))
	if height := view.LogoSize.Height + below; c.Width >= view.LogoSize.Width && c.Height > height+1 {
		top := (c.Height - 1 - height) / 2
		c.Logo(top)
		c.Sample(top + view.LogoSize.Height + 1)
		y = top + view.LogoSize.Height + 2 + gap
	} else {
		c.Center(y-2, view.Text(view.Accent, "N E T S N A K E"))
	}
	for i, item := range items {
		c.Center(y+i, m.cursor.line(i, labelWidth, c.T(item.label)))
	}
	y += len(items) + 1
	for i, line := range beneath {
		if y+i < c.Height-1 {
			c.Footer(y+i, line)
		}
	}
	return bottomFooter(c, "Enter", "select", "arrows", "move, change mode", m.prefs.label(key.Quit), "quit")
}

// choiceLines returns what is beneath the items: the modes, and the options.
func (m *menuPage) choiceLines(c view.Canvas) []view.Line {
	stats := []string{c.T("Name"), m.prefs.playerName(), c.T("Speed"), c.T(text.Message(m.prefs.options.Speed)), c.T("Sound"), c.T(onOff(!m.prefs.options.Mute))}
	if m.prefs.options.Mode == wire.Daily { // which has one speed
		stats[2], stats[3] = c.T("Streak"), strconv.Itoa(m.prefs.state.Daily.StreakOn(utcDate(m.now)))
	}
	mode := m.prefs.options.Mode
	modes := view.FirstThatFits(c.Width, tabs(c.Translator, wire.Modes(), mode), tabs(c.Translator, []wire.Mode{mode}, mode))
	return []view.Line{modes, c.Say(view.Dim, hints[string(mode)]), nil, view.Stats(stats...)}
}

func onOff(on bool) text.Message {
	if on {
		return "on"
	}
	return "off"
}
