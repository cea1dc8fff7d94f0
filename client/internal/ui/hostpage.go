package ui

import (
	"cmp"
	"slices"
	"strings"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// A hostPage is where the host of a room runs it. The game goes on underneath.
type hostPage struct {
	*match
	back     page
	form     roomForm
	inForce  wire.Settings // those from which the form has started
	person   string        // whom to remove or hand over to
	question question
}

func newHostPage(m *match) *hostPage {
	s := m.game.Series.Settings
	return &hostPage{match: m, back: m.page, form: roomForm{Settings: s, modes: sharedModes}, inForce: s}
}

func (*hostPage) coversGame() {}

func (p *hostPage) rows() []formRow {
	s := &p.game.Series
	hold := p.action("Hold the next round", "It then waits until you start it.", p.sender(wire.Hold))
	if s.Held {
		hold = p.action("Stop holding", "The round starts when people are ready.", p.sender(wire.Release))
	}
	actions := []formRow{
		p.action("Start the round now", "Those who are not ready play too.", p.start),
		hold,
		p.action("Restart the series", "Everybody's points are lost.", func() { p.ask("Restart, and lose all points?", p.sender(wire.Restart)) }),
	}
	settings := p.form.rows(p.Translator)
	if password := &settings[len(settings)-1]; s.Locked {
		password.value, password.hint = p.T("set (a password)"), p.T("Type another, or press Enter to have none.")
	}
	people := []formRow{
		p.personRow("Remove", "The player loses its points, and stays out.", "Remove %s?", wire.Remove),
		p.personRow("Hand over", "The player becomes the host in your place.", "Make %s the host?", wire.HandOver),
		{option: option{value: p.T("Let the removed back (%d)", s.Removed), hint: p.T("They can then join again.")}, enter: p.sender(wire.Forgive)},
	}
	return slices.Concat(actions, settings, people)
}

func (p *hostPage) action(label, hint text.Message, do func()) formRow {
	return formRow{option: option{value: p.T(label), hint: p.T(hint)}, enter: do}
}

func (p *hostPage) sender(action wire.HostAction) func() {
	return func() { p.controller.Host(wire.Host{Action: action}) }
}

// personRow picks one of the others in the room. It keeps to a name, since the standings change places.
func (p *hostPage) personRow(label, hint, question text.Message, action wire.HostAction) formRow {
	var names []string
	for _, person := range p.game.Series.People {
		if !person.Host && (!person.Away || action == wire.Remove) { // a pest may have stepped out
			names = append(names, person.Name)
		}
	}
	slices.Sort(names)
	name := p.person
	if !slices.Contains(names, name) {
		name = ""
	}
	step := func(by int) { p.person = cycle(append(names, ""), name, by) }
	send := func() { p.controller.Host(wire.Host{Action: action, Name: name}) }
	return formRow{option: option{label, cmp.Or(name, p.T("nobody")), p.T(hint), step}, enter: func() {
		if name != "" {
			p.ask(text.Message(p.T(question, name)), send)
		}
	}}
}

func (p *hostPage) ask(title text.Message, onYes func()) {
	p.question = question{title: title, onYes: onYes, resume: func() {}} // it does not lapse, since nobody is steering
}

func (p *hostPage) start() {
	if p.edited() {
		p.notify("Press Enter on a setting first, to apply your changes.")
		return
	}
	p.controller.Ready(true)
	p.show(p.back)
}

func (p *hostPage) edited() bool { return p.form.Settings != p.inForce || len(p.form.password) > 0 }

// apply sends what has been changed, and asks first if that loses anything.
func (p *hostPage) apply() {
	s, chosen := &p.game.Series, p.form.chosen()
	if password := strings.TrimSpace(string(p.form.password)); password != "" {
		p.lock(password)
	} else if s.Locked && !p.edited() && p.form.selected(p.rows()).secret {
		p.ask("Let anybody in?", func() { p.lock("") })
	}
	p.form.password = nil
	configure := func() {
		p.controller.Host(wire.Host{Action: wire.Configure, Settings: chosen})
		p.form.Settings = p.inForce // until the server has obeyed
	}
	switch {
	case !p.edited():
	case !s.BetweenRounds():
		p.notify("No: %v.", text.Message("the settings can change only between rounds"))
	case s.Leader() != "" && s.Stage != wire.Podium && (chosen.Mode != p.inForce.Mode || chosen.Teams != p.inForce.Teams):
		p.ask("Restart, and lose all points?", configure)
	default:
		configure()
	}
}

func (p *hostPage) lock(password string) {
	p.passwords[addressOf(p.request)] = password
	p.controller.Host(wire.Host{Action: wire.Lock, Password: password})
}

func (p *hostPage) press(k key.Key) {
	rows := p.rows()
	switch row := p.form.selected(rows); {
	case p.question.answer(k):
	case k == key.Escape || k == key.Host:
		p.show(p.back)
	case k == key.Enter && row.enter != nil:
		row.enter()
	case k == key.Enter:
		p.apply()
	default:
		p.form.edit(k, rows)
	}
}

func (p *hostPage) paste(k key.Key) { p.press(k) }

func (*hostPage) toggles(k key.Key) bool { return k == key.Enter || k == key.Host }

func (p *hostPage) tick() {
	p.match.tick()
	s := &p.game.Series
	if p.form.Settings == p.inForce {
		p.form.Settings = s.Settings
	}
	p.inForce = s.Settings
	if p.page == p && (!s.Hosting || p.obstaclePanel() != nil) { // no command would arrive, or be obeyed
		p.show(p.back)
	}
}

func (p *hostPage) status() status {
	s := p.match.status()
	s.board = nil
	s.typing = p.form.selected(p.rows()).field != nil
	return s
}

func (p *hostPage) draw(c view.Canvas) *footer {
	var note view.Line
	rows := p.rows()
	if p.edited() {
		note = p.Say(view.Accent, "Enter applies your changes.")
	}
	if p.form.selected(rows).enter != nil {
		note = nil
	}
	p.form.draw(c, "Host's page", rows, note)
	if p.question.open() {
		p.question.draw(c, c.Height-1)
		return nil
	}
	keys, state := c.Keys("Enter", "select", "arrows", "change", "Esc", "back"), (&audience{match: p.match}).waitLine(c.Width/2)
	return &footer{c.Height - 1, view.FirstThatFits(c.Width, spaced(state, keys), keys)}
}
