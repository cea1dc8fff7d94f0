package ui

import (
	"cmp"
	"slices"
	"strings"

	"netsnake/client/internal/play"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// An openRoomPage opens a named room. If one of that name is open, the server joins that instead.
type openRoomPage struct {
	basePage
	rooms   *roomsPage
	name    nameField
	form    roomForm
	watch   bool
	problem string
}

func newOpenRoomPage(rooms *roomsPage) *openRoomPage {
	modes := rooms.servers.server(rooms.addr).Modes
	if len(modes) == 0 { // the server has yet to say
		modes = sharedModes
	}
	settings := wire.Settings{
		Mode: modes[len(modes)-1], Rounds: 3, Seconds: 120, Skill: rooms.prefs.options.Skill,
		Listed: rooms.own, // a host has already asked to be found
	}
	return &openRoomPage{basePage: rooms.basePage, rooms: rooms, name: nameField(rooms.setup.Request.Room), form: roomForm{Settings: settings, modes: modes}}
}

func (o *openRoomPage) rows() []formRow {
	t, part := o.prefs.Translator, toPlay
	if o.watch {
		part = toWatch
	}
	name := formRow{option: option{label: "Room", hint: t.T("If a room has this name already, you join it.")}, field: &o.name}
	watch := formRow{option: option{"Your part", t.T(part), t.T("A host can play, or only watch."), func(int) { o.watch = !o.watch }}}
	return slices.Concat([]formRow{name}, o.form.rows(t), []formRow{watch})
}

func (*openRoomPage) status() status { return status{typing: true} }

func (*openRoomPage) toggles(k key.Key) bool { return k == key.Enter }

func (o *openRoomPage) paste(k key.Key) { o.press(k) }

func (o *openRoomPage) press(k key.Key) {
	o.problem = ""
	switch k {
	case key.Escape:
		o.show(o.rooms)
	case key.Enter:
		o.open()
	default:
		o.form.edit(k, o.rows())
	}
}

func (o *openRoomPage) open() {
	t, choice := o.prefs.Translator, wire.Join{}.WithSettings(o.form.chosen())
	choice.Room, o.problem = o.name.value(t)
	if choice.Room == "" {
		o.form.cursor, o.problem = 0, cmp.Or(o.problem, t.T("Type a name for the room first."))
		return
	}
	o.passwords[addressOf(play.Request{Addr: o.rooms.addr, Join: choice})] = strings.TrimSpace(string(o.form.password))
	o.rooms.start(choice, o.watch)
}

func (o *openRoomPage) draw(c view.Canvas) *footer {
	var note view.Line
	if o.problem != "" {
		note = view.Text(view.Alert, o.problem)
	}
	o.form.draw(c, "Open a room", o.rows(), note)
	return bottomFooter(c, "Enter", "open", "arrows", "change", "Esc", "back")
}
