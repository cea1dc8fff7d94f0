package term

import (
	"slices"
	"testing"
	"time"

	"netsnake/client/internal/term/screen"
)

func TestCellsThatAreSent(t *testing.T) {
	ground, red := screen.Color{Index: 234, Basic: screen.Black}, screen.Color{Index: 196, Basic: screen.Red}
	var b cellBuffer
	for _, step := range []struct {
		name, text string
		fg         screen.Color
		forget     bool
		sent       []int
		bytes      int
	}{
		{"the first screen", "      ", ground, false, []int{0, 1, 2, 3, 4, 5}, len("\x1b[10;10H\x1b(B\x1b[m\x1b[48;5;234m      ")},
		{"the colour of spaces", "      ", red, false, nil, 0},
		{"a block", "   ▀  ", red, false, []int{3}, len("\x1b[10;10H\x1b(B\x1b[m\x1b[38;5;196m\x1b[48;5;234m▀")},
		{"its move, and its sliver", " ▀    ", red, false, []int{1, 3, 4}, len("\x1b[10;10H\x1b(B\x1b[m\x1b[38;5;196m\x1b[48;5;234m▀\x1b[10;10H  ")},
		{"no change", " ▀    ", red, false, nil, 0},
		{"a repaint", "▀     ", red, true, []int{0, 1, 2, 3, 4, 5}, len("\x1b[10;10H\x1b(B\x1b[m\x1b[38;5;196m\x1b[48;5;234m▀     ")},
	} {
		var s screen.Screen
		s.Reset(screen.Format{Traits: screen.Traits{Depth: screen.Colors256}, Width: 6, Height: 1})
		s.Text(0, 0, step.text, screen.Style{Fg: step.fg, Bg: ground})
		before := slices.Clone(b.cells)
		if step.forget {
			b.forget()
		}
		bytes := b.update(&s)
		var sent []int
		for i, cell := range b.cells {
			if before == nil || cell != before[i] {
				sent = append(sent, i)
			}
		}
		if !slices.Equal(sent, step.sent) || bytes != step.bytes {
			t.Errorf("%s: cells %v in %d bytes, want %v in %d", step.name, sent, bytes, step.sent, step.bytes)
		}
	}
}

func TestBudget(t *testing.T) {
	for rate, want := range map[int]bool{10_000: false, 13_000: true, 1_000_000: true} {
		var b budget
		now := time.Unix(0, 0)
		for range 200 {
			b.spend(rate/10, 80*24, now)
			now = now.Add(time.Second / 10)
		}
		if b.exceeded(now) != want || b.exceeded(now.Add(time.Second)) {
			t.Errorf("at %d bytes a second, exceeded is not %t, or is still so after a quiet second", rate, want)
		}
	}
}
