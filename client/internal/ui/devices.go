package ui

import (
	"time"

	"netsnake/client/internal/link/query"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// The lines of a devicesPage. The devices follow.
const (
	inviteLine = iota
	codeLine
	firstDeviceLine
)

// A devicesPage lists the devices that own the player's name on a server, and links and removes them.
type devicesPage struct {
	basePage
	addr   string
	back   page
	cursor cursor

	asking    bool
	devices   []wire.Device
	code      string // one that has been made here, and has not run out
	codeUntil time.Time
	outcome   view.Line // of the latest request
}

func (s *shell) showDevices(addr string, back page) {
	p := &devicesPage{basePage: basePage{s}, addr: addr, back: back}
	s.show(p)
	if name := s.prefs.options.Name; name != "" && p.hasKey() {
		p.ask(wire.Devices{Action: wire.ListDevices, Name: name})
	}
}

// linkHint is the way out for a player who is told that a name is taken.
func (s *shell) linkHint() text.Message {
	if s.setup.OnlyServer != "" {
		return "If it is yours, choose Devices in the menu."
	}
	return "If it is yours, run netsnake with --link on the device that has it."
}

func (p *devicesPage) hasKey() bool { return p.setup.Request.Identity != nil }

func (p *devicesPage) ask(request wire.Devices) {
	p.asking, p.code, p.outcome = true, "", p.prefs.Say(view.Dim, "Asking the server...")
	retry := func() {
		p.show(p)
		p.ask(request)
	}
	p.host.AskDevices(p.addr, request, func(answer wire.Devices, err error) {
		p.asking, p.outcome = false, nil
		switch {
		case err == nil:
			p.receiveAnswer(request.Action, answer)
		case p.page == p && p.askIfServerChanged(err, retry, func() { p.show(p.back) }):
		default:
			p.outcome = view.Text(view.Alert, capitalize(p.prefs.Explain(err)))
		}
	})
}

func (p *devicesPage) receiveAnswer(action wire.DeviceAction, answer wire.Devices) {
	p.devices, p.code, p.codeUntil = answer.Devices, answer.Code, p.now.Add(wire.CodeLifetime)
	p.cursor = min(p.cursor, codeLine)
	if action == wire.LinkDevice {
		p.prefs.setOptions(func(o *saved.Options) { o.Name = answer.Name })
		p.outcome = p.prefs.Say(view.Accent, "This device now plays as %s.", answer.Name)
	}
}

func (p *devicesPage) status() status { return status{deadlines: []time.Time{p.codeUntil}} }

func (p *devicesPage) tick() {
	if !p.now.Before(p.codeUntil) {
		p.code = ""
	}
}

func (p *devicesPage) press(k key.Key) {
	p.cursor.move(k, firstDeviceLine+len(p.devices))
	switch name := p.prefs.options.Name; {
	case k == key.Escape:
		p.show(p.back)
	case !isConfirm(k) || p.asking || !p.hasKey():
	case p.cursor == codeLine:
		hint := p.prefs.T("Make one on the device that has the name.")
		p.show(&namePage{basePage: p.basePage, back: p, title: "Type a code", hint: hint, enter: "link", accept: p.link})
	case name == "":
		p.outcome = p.prefs.Say(view.Alert, "Choose a name first, under Options.")
	case p.cursor == inviteLine:
		p.ask(wire.Devices{Action: wire.InviteDevice, Name: name})
	default:
		p.askToRemove(p.devices[p.cursor-firstDeviceLine])
	}
}

func (p *devicesPage) link(code string) {
	if code != "" {
		p.ask(wire.Devices{Action: wire.LinkDevice, Code: code})
	}
}

func (p *devicesPage) askToRemove(d wire.Device) {
	t, name := p.prefs.Translator, p.prefs.options.Name
	lines := []view.Line{nil, view.Text(view.Strong, query.DeviceLine(t.Language, d)), nil, t.Say(view.Plain, "It will be a guest under the name %s.", name), nil}
	remove := func() {
		p.show(p)
		p.ask(wire.Devices{Action: wire.RemoveDevice, Name: name, Remove: d.ID})
	}
	p.show(&confirmPage{basePage: p.basePage, title: "Remove this device?", lines: lines, yes: "remove", onYes: remove, onNo: func() { p.show(p) }})
}

func (p *devicesPage) draw(c view.Canvas) *footer {
	if !p.hasKey() {
		drawPanel(c, "Devices", []view.Line{nil, c.Say(view.Plain, "Only a key can own a name. Make one with ssh-keygen, and connect again."), nil})
		return bottomFooter(c, "Esc", "back")
	}
	width := rowWidth(c)
	above := []view.Line{
		nil, view.Stats(c.T("Name"), p.prefs.playerName()), nil,
		p.cursor.line(inviteLine, width, c.T("Make a code for another device")),
		p.cursor.line(codeLine, width, c.T("Type a code")), nil,
	}
	var list []view.Line
	for i, d := range p.devices {
		list = append(list, p.cursor.line(firstDeviceLine+i, width, query.DeviceLine(c.Language, d)))
	}
	below := append(p.notes(c.Translator), nil)
	if list != nil {
		below = append([]view.Line{nil}, below...)
	}
	drawPanel(c, "Devices", scrollBetween(c, above, list, below, max(int(p.cursor)-firstDeviceLine, 0)))
	if p.cursor >= firstDeviceLine {
		return bottomFooter(c, "Enter", "remove", "Esc", "back")
	}
	return bottomFooter(c, "Enter", "select", "Esc", "back")
}

func (p *devicesPage) notes(t view.Translator) []view.Line {
	switch {
	case p.outcome != nil:
		return []view.Line{p.outcome}
	case p.code == "":
		return []view.Line{t.Say(view.Dim, "Make a code on a device that has the name, and enter it on the other.")}
	}
	return []view.Line{
		view.Text(view.Accent, p.code),
		t.Say(view.Plain, "Within %d minutes, enter it under Devices on the other one, or give it to netsnake as --link=CODE.", int(wire.CodeLifetime.Minutes())),
	}
}
