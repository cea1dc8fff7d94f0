package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/game/level"
	"netsnake/wire"
)

// What the page offers. The flags take any value that a server does.
var (
	roundChoices  = []int{1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50}
	secondChoices = []int{15, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800}
)

// An openRoomPage opens a named room. If one of that name is open, the server joins that instead.
type openRoomPage struct {
	basePage
	rooms   *roomsPage
	modes   []wire.Mode
	name    nameField
	choice  wire.Join
	cursor  cursor // 0 is the name
	problem string
}

func newOpenRoomPage(rooms *roomsPage) *openRoomPage {
	modes := rooms.servers.server(rooms.addr).Modes
	if len(modes) == 0 { // the server has yet to say
		modes = []wire.Mode{wire.Duel, wire.Arena, wire.World}
	}
	return &openRoomPage{basePage: rooms.basePage, rooms: rooms, modes: modes, name: nameField(rooms.setup.Request.Room), choice: wire.Join{
		Mode: modes[len(modes)-1], Rounds: 3, Seconds: 120,
		Listed: rooms.own, // a host has already asked to be found
	}}
}

func (o *openRoomPage) options() []option {
	t, c := o.prefs.Translator, &o.choice
	among := func(choices []int, value *int) func(int) {
		return func(by int) { *value = choices[min(max(slices.Index(choices, *value)+by, 0), len(choices)-1)] }
	}
	listed := option{"Listed", t.T("no"), t.T("Only those who know its name can find it."), func(int) { c.Listed = !c.Listed }}
	if c.Listed {
		listed.value, listed.hint = t.T("yes"), t.T("Everybody on the server sees it.")
	}
	options := []option{
		{"Room", string(o.name), t.T("If a room has this name already, you join it."), func(int) {}},
		{"Mode", t.T(text.Message(c.Mode)), t.T(roomHints[c.Mode]), func(by int) { c.Mode = cycle(o.modes, c.Mode, by) }},
		{"Rounds", strconv.Itoa(c.Rounds), t.T("After the last there is a podium."), among(roundChoices, &c.Rounds)},
	}
	if c.Mode != wire.Duel {
		options = append(options, option{"Round time", fmt.Sprintf("%d:%02d", c.Seconds/60, c.Seconds%60), t.T("Minutes and seconds."), among(secondChoices, &c.Seconds)})
	}
	options = append(options, listed)
	if c.Mode == wire.World {
		return options
	}
	levels := []string{""}
	for _, l := range level.Campaign() {
		levels = append(levels, l.Name)
	}
	return append(options, option{"Level", cmp.Or(t.Level(c.Level), t.T("none")), t.T("Walls to play among, from the campaign."), func(by int) { c.Level = cycle(levels, c.Level, by) }})
}

var roomHints = map[wire.Mode]text.Message{
	wire.Duel:  "Two play, and the winner stays on.",
	wire.Arena: "Six play, and the rest take turns.",
	wire.World: "Everybody plays at once.",
}

func (*openRoomPage) status() status { return status{typing: true} }

func (*openRoomPage) toggles(k key.Key) bool { return k == key.Enter }

func (o *openRoomPage) paste(k key.Key) { o.press(k) }

func (o *openRoomPage) press(k key.Key) {
	o.problem = ""
	options := o.options()
	o.cursor.move(k, len(options))
	switch {
	case k == key.Escape:
		o.show(o.rooms)
	case k == key.Enter:
		o.open()
	case horizontalStep(k) != 0:
		options[o.cursor].step(horizontalStep(k))
	case o.cursor == 0:
		o.name.edit(k)
	}
}

func (o *openRoomPage) open() {
	t, choice := o.prefs.Translator, o.choice
	choice.Room, o.problem = o.name.value(t)
	if choice.Room == "" {
		o.cursor, o.problem = 0, cmp.Or(o.problem, t.T("Type a name for the room first."))
		return
	}
	if choice.Mode == wire.Duel {
		choice.Seconds = 0
	}
	if choice.Mode == wire.World {
		choice.Level = ""
	}
	o.rooms.start(choice, false)
}

func (o *openRoomPage) draw(c view.Canvas) *footer {
	const hintWidth = 46
	width, options, lines := min(rowWidth(c), fieldLabelWidth+wire.MaxName+8), o.options(), []view.Line{nil}
	for i, option := range options {
		label := view.Fit(c.T(option.label), fieldLabelWidth)
		switch {
		case i > 0:
			lines = append(lines, o.cursor.line(i, width, label+"< "+option.value+" >"))
		case o.cursor == 0:
			lines = append(lines, o.name.line(label, width))
		default:
			lines = append(lines, o.cursor.line(i, width, label+option.value))
		}
	}
	hint := view.Text(view.Dim, options[o.cursor].hint)
	if o.problem != "" {
		hint = view.Text(view.Alert, o.problem)
	}
	c.Panel(view.Panel{Title: c.Say(view.Accent, "Open a room"), Lines: append(lines, nil, hint, nil), Width: hintWidth})
	return bottomFooter(c, "Enter", "open", "arrows", "change", "Esc", "back")
}
