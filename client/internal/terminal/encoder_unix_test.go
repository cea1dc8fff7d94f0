//go:build unix

package terminal

import (
	"strings"
	"testing"

	"netsnake/client/internal/screen"
)

func TestEncoderSendsOnlyWhatHasChanged(t *testing.T) {
	red, blue := screen.Color{Index: 196, Basic: screen.BrightRed}, screen.Color{Index: 27, Basic: screen.Blue}
	for depth, want := range map[screen.Depth]string{
		screen.Colors256: "[2;2H[1;38;5;196;48;5;27m보a[2C[0;48;5;27mb[2;6H[48;5;196m ",
		screen.Colors16:  "[2;2H[1;91;44m보a[2C[0;44mb[2;6H[101m ",
		screen.NoColor:   "[2;2H[1m보a[2C[0mb",
	} {
		var e encoder
		var s screen.Screen
		s.Reset(screen.Format{Traits: screen.Traits{Depth: depth, Wide: true}, Width: 8, Height: 2})
		if got := string(e.encode(&s)); strings.Count(got, " ") != 16 {
			t.Errorf("the first screen is not sent whole: %q", got)
		}
		s.Text(0, 0, " ", screen.Style{Fg: red, Bold: true})
		if got := e.encode(&s); got != nil {
			t.Errorf("for a change that cannot be seen: %q", got)
		}
		s.Text(1, 1, "보a", screen.Style{Fg: red, Bg: blue, Bold: true})
		s.Text(5, 1, " ", screen.Style{Bg: red})
		s.Text(6, 1, "b", screen.Style{Bg: blue})
		if got := string(e.encode(&s)); got != beginUpdate+strings.ReplaceAll(want, "[", "\x1b[")+endUpdate {
			t.Errorf("depth %d: got %q, want %q", depth, got, want)
		}
	}
}

func TestEncoderWipesTheCellAfterABlock(t *testing.T) {
	var e encoder
	var s screen.Screen
	s.Reset(screen.Format{Traits: screen.Traits{Depth: screen.Colors256}, Width: 4, Height: 1})
	s.Text(0, 0, "▀abc", screen.Style{})
	e.encode(&s)
	s.Text(0, 0, " ", screen.Style{})
	if got, want := string(e.encode(&s)), beginUpdate+"\x1b[1;1H a"+endUpdate; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
