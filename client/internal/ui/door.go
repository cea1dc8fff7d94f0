package ui

import (
	"strings"

	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// A roomAddress says which room a password is for, so that no other is sent it.
type roomAddress struct{ server, room string }

func addressOf(r play.Request) roomAddress { return roomAddress{r.Addr, wire.NameKey(r.Room)} }

// takePassword moves one from a request, and from the command line, to where withPassword finds it.
func (s *shell) takePassword(r *play.Request) {
	if r.Password != "" && r.Room != "" {
		s.passwords[addressOf(*r)] = r.Password
		r.Password, s.setup.Request.Password = "", ""
	}
}

func (s *shell) withPassword(r play.Request) play.Request {
	r.Password = s.passwords[addressOf(r)]
	return r
}

// askForPassword reports whether a named room has turned the player away for want of its password, and if so asks for that.
func (m *match) askForPassword() (asked bool) {
	o, room := m.game.Outcome, addressOf(m.request)
	if o.Reason != wire.Locked || m.request.Room == "" {
		return false
	}
	p := &namePage{basePage: m.basePage, back: m.back, title: "Password", enter: "join", secret: true}
	p.hint = m.T(`The room "%s" has one. Ask its host.`, m.request.Room)
	if m.passwords[room] != "" {
		p.problem = capitalize(m.T("%.200s.", goodbye(o)))
	}
	delete(m.passwords, room)
	p.accept = func(password string) {
		again := m.gameSetup
		again.request.Password = strings.TrimSpace(password)
		m.startGame(again)
	}
	m.show(p)
	return true
}

// askForName reports whether it has asked a player who has none, before the first named room of this run.
// In a browser it asks before any shared game, since a link skips the pages that take a name.
func (s *shell) askForName(setup gameSetup) (asked bool) {
	r := setup.request
	inCompany := r.Room != "" || s.setup.PageURL != "" && r.Mode.Shared() && setup.showRooms == nil
	if s.askedName || !inCompany || r.Name != "" || r.Watch || r.Bot {
		return false
	}
	s.show(&namePage{basePage: basePage{s}, back: setup.back, title: "Your name", enter: "join", hint: s.prefs.T("Type what others will call you."), accept: func(name string) {
		s.askedName, setup.request.Name = true, name
		s.prefs.setOptions(func(o *saved.Options) { o.Name = name })
		s.startGame(setup)
	}})
	return true
}

// A renamePage is a namePage for a player who waits in a room.
type renamePage struct {
	*match
	field *namePage
}

func newRenamePage(p *waitingPage) renamePage {
	accept := func(name string) {
		if name != "" {
			p.controller.Choose(wire.Choose{Name: name})
			p.request.Name = name
			p.prefs.setOptions(func(o *saved.Options) { o.Name = name })
		}
	}
	return renamePage{p.match, &namePage{basePage: p.basePage, back: p, title: "Your name", hint: p.T("Type what others will call you."), typed: nameField(p.request.Name), accept: accept}}
}

func (renamePage) coversGame()                  {}
func (p renamePage) press(k key.Key)            { p.field.press(k) }
func (p renamePage) paste(k key.Key)            { p.field.paste(k) }
func (p renamePage) toggles(k key.Key) bool     { return p.field.toggles(k) }
func (p renamePage) draw(c view.Canvas) *footer { return p.field.draw(c) }

func (p renamePage) status() status {
	s := p.match.status()
	s.typing, s.board = true, nil
	return s
}
