package ui

import "testing"

func TestCaretIsShownExactlyWhereAFieldIsTypedIn(t *testing.T) {
	fields := map[string]func() *rig{
		"an address":     func() *rig { return fresh().do("Down Enter") },
		"the name":       func() *rig { return fresh().do("Down Down Down Down Enter Up Up Enter") },
		"a lobby's name": func() *rig { return inLobby("") },
		"a room's name":  func() *rig { return inLobby("ann").do("Down Down Down Enter") },
	}
	for name, field := range fields {
		for _, size := range []string{"80x24", "45x22", "32x13"} {
			r := field()
			r.screen.Traits = koreanTerminal
			r.do(size + " 보라돌이보라돌이 z")
			caret := r.screen.Caret
			at := caret.Y*r.screen.Width + caret.X
			if !caret.Shown || r.screen.Cells[at].Char != '_' || r.screen.Cells[at-1].Char != 'z' {
				t.Errorf("%s: the caret is %+v in:\n%s", name, caret, r.text())
			}
		}
	}
	for _, r := range []*rig{fresh(), seasoned().do("Down Enter"), inLobby("ann"), fresh().do("Down Enter z Esc"), hostingFor(2).do("Ctrl-C")} {
		if text := r.text(); r.screen.Caret.Shown {
			t.Errorf("the caret is %+v in:\n%s", r.screen.Caret, text)
		}
	}
}
