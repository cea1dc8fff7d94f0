package screen

import "testing"

func TestText(t *testing.T) {
	wide, narrow, ascii := Traits{Wide: true}, Traits{}, Traits{ASCII: true}
	for _, c := range []struct {
		traits Traits
		x      int
		over   string // is written at x, over a line of three syllables
		want   string
	}{
		{wide, 0, "", "가나다|"},
		{narrow, 0, "", "??????|"},
		{wide, 1, "x", " x나다|"},
		{wide, 2, "x", "가x 다|"},
		{wide, 1, "뱀", " 뱀 다|"},
		{wide, -1, "뱀", "? 나다|"},
		{wide, 6, "뱀", "가나다?"},
		{narrow, 0, "éЖ×\x1b\u0301🐍", "éЖ????|"},
		{ascii, 0, "éЖ─", "??-???|"},
	} {
		var s Screen
		s.Reset(Format{Traits: c.traits, Width: 7, Height: 1})
		s.Text(0, 0, "가나다|", Style{})
		s.Text(c.x, 0, c.over, Style{})
		if s.String() != c.want+"\n" || Width(c.want) != s.Width {
			t.Errorf("%q at %d with %+v: got %q, want %q", c.over, c.x, c.traits, s.String(), c.want)
		}
	}
}

func TestEveryKindOfSpaceIsBlank(t *testing.T) {
	var s Screen
	s.Reset(Format{Width: 9, Height: 1})
	s.Text(0, 0, "a\u00a0b\u202fc", Style{})
	if got := s.String(); got != "a b c\n" {
		t.Errorf("got %q", got)
	}
}
