package ui

import (
	"errors"
	"slices"
	"unicode"

	"netsnake/client/internal/link"
	"netsnake/client/internal/link/trust"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
)

// A confirmPage asks before a step that may do harm. Only y says yes, so no key that is pressed from habit does.
type confirmPage struct {
	basePage
	title       text.Message
	lines       []view.Line
	yes         text.Message // what y does
	onYes, onNo func()
	err         error // what the program fails with, if it ends here
}

func (p *confirmPage) status() status { return status{binding: true, err: p.err} }

func (p *confirmPage) press(k key.Key) {
	switch {
	case k == key.Enter || k == key.Escape:
		p.onNo()
	case unicode.ToLower(rune(k)) == 'y':
		p.onYes()
	}
}

func (p *confirmPage) draw(c view.Canvas) *footer {
	c.Panel(view.Panel{Title: c.Say(view.Alert, p.title), Lines: p.lines})
	return bottomFooter(c, "Enter", "back", "y", p.yes)
}

// askIfServerChanged reports whether err is from a server that is not as the player knows it, and if so asks what to do.
func (s *shell) askIfServerChanged(err error, retry, giveUp func()) (asked bool) {
	change, changed := errors.AsType[*trust.Change](err)
	if !changed {
		return false
	}
	s.servers.forgetAnswer(change.Addr)
	t, addr := s.prefs.Translator, link.ShortAddress(change.Addr)
	what := t.Say(view.Plain, "Its key is not the one that it had before. Its host may have set it up afresh, or somebody may be posing as it.")
	keys := []view.Line{view.Stats(view.Fit(t.T("Before"), 6), change.Known), view.Stats(view.Fit(t.T("Now"), 6), change.Offered.Fingerprint), nil}
	if change.Offered == trust.Unencrypted {
		what = t.Say(view.Plain, "It used to encrypt the link, and now does not. Its host may run an older server, or somebody may be posing as it.")
		keys = nil
	}
	lines := slices.Concat([]view.Line{nil, view.Text(view.Strong, addr), nil, what, nil}, keys,
		[]view.Line{t.Say(view.Plain, "Your name has not been sent. Ask the host before you trust it."), nil})
	accept := func() {
		if err := change.Accept(); err != nil {
			s.Warn(err)
		} else {
			retry()
		}
	}
	s.show(&confirmPage{basePage: basePage{s}, title: "Is this the same server?", lines: lines, yes: "trust it from now on", onYes: accept, onNo: giveUp, err: err})
	return true
}

// askAboutServer is askIfServerChanged for a match that has ended.
func (m *match) askAboutServer() (asked bool) {
	giveUp := m.goBack
	if m.quitOnFailure {
		giveUp = m.Quit
	}
	return m.askIfServerChanged(m.game.Outcome.Err, func() { m.startGame(m.gameSetup) }, giveUp)
}
