package ui

import (
	"cmp"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/ui/view"
)

// A connectingPage is a match's page until there is a board.
type connectingPage struct{ *match }

func (p connectingPage) press(k key.Key) {
	p.repeats.isRepeat(k, p.now, true)
	if d, steers := k.Direction(); steers { // a classic game runs before it is shown
		p.controller.Turn(d, p.now)
	} else if k == key.Escape {
		p.goBack()
	}
}

func (p connectingPage) draw(c view.Canvas) *footer {
	server := cmp.Or(p.request.Addr, p.T("a game on this machine"))
	c.Panel(messagePanel(p.Translator, view.Accent, "Connecting", server, "Esc", "cancel", p.label(key.Quit), "quit"))
	return &footer{y: c.Height - 1}
}
