package ui

import (
	"image"
	"slices"
	"strings"
	"testing"

	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// extent returns the smallest rectangle of half lines that holds all of a colour.
func (r *rig) extent(color screen.Color) (box image.Rectangle) {
	r.text()
	for i, c := range r.screen.Cells {
		halves := [2]screen.Color{c.Bg, c.Bg}
		if half := strings.IndexRune("▀▄", c.Char); half >= 0 {
			halves[half/len("▀")] = c.Fg
		}
		for half, got := range halves {
			if x, y := i%r.screen.Width, i/r.screen.Width*2+half; got == color {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestHeadGlidesIntoItsCellAndNeverBeyond(t *testing.T) {
	_, _, head := fresh().do("Enter solo").find(":>")
	for size, scale := range map[string]int{"80x24": 2, "100x40": 3, "140x45": 4, "200x55": 5} {
		r := fresh().do(size + " Enter solo >")
		r.glides = true
		for arrow, step := range []image.Point{{1, 0}, {0, -1}, {-1, 0}, {-1, 0}, {0, 1}} {
			before := r.do("360ms").extent(head.Bg)
			r.snake = r.snake[len(r.snake)-2:] // so that it does not eat
			half := r.do(">^<<v"[arrow:][:1]).extent(head.Bg)
			after := r.do("150ms").extent(head.Bg)
			if after.Empty() || after != before.Add(step.Mul(scale)) || half != after.Sub(step.Mul(scale/2)) || !half.Overlaps(after) {
				t.Errorf("%s, move %d: the head went from %v by %v to %v", size, arrow, before, half, after)
			}
		}
	}
}

func TestBoardFillsALargeWindow(t *testing.T) {
	for name, start := range map[string]func() *rig{
		"solo":  func() *rig { return fresh().do("Enter solo >") },
		"plain": func() *rig { return fresh().do("Enter solo >").plain() },
		"duel":  func() *rig { return liveDuel(0).tick(4).rig },
		"world": func() *rig { return inWorld().rig },
		"whole world": func() *rig {
			return newWorld(-1, live.Geometry{Rows: 66, Cols: 105, WindowRows: 66, WindowCols: 105}, game.Point{Row: 20, Col: 30}).rig
		},
	} {
		r := start().do("200x55")
		field := 0
		for _, c := range r.screen.Cells {
			if c.Bg != r.screen.Cells[len(r.screen.Cells)-1].Bg {
				field++
			}
		}
		if percent := 100 * field / len(r.screen.Cells); percent < 45 || name != "plain" && name != "whole world" && percent < 65 {
			t.Errorf("%s: the board takes %d%% of the screen", name, percent)
		}
	}
}

func TestRivalsLookAlikeInEveryThemeAndUnlikeThePlayer(t *testing.T) {
	var first []screen.Color
	for _, theme := range view.Themes() {
		r := asking(play.Request{}).seat(wire.Arena, "", 0, wire.Roster{Players: crowd})
		r.prefs.options.Theme, r.screen.Wide = theme, false
		var rivals []screen.Color
		for _, body := range []string{"++++", "~~~~", "&&&&", "$$$$", "@@@@"} {
			_, _, cell := r.find(body)
			rivals = append(rivals, cell.Bg)
			if cell.Fg != cell.Bg {
				t.Errorf("%s: %s is not solid", theme, body)
			}
		}
		if first == nil {
			first = rivals
		}
		x, y, _ := r.find("[][]:>")
		own := r.screen.Cells[y*80+x:][:6]
		if !slices.Equal(rivals, first) || slices.ContainsFunc(own, func(c screen.Cell) bool { return slices.Contains(rivals, c.Bg) }) {
			t.Errorf("%s: rivals are %v and not %v, or the player's %v is among them", theme, rivals, first, own)
		}
	}
}

func TestPatternsAreAnOptionThatIsSaved(t *testing.T) {
	if r := fresh().do("Down Down Down Down Enter Down Down Down Down Enter"); !r.disk.Options.Patterns {
		t.Errorf("not saved:\n%s", r.text())
	}
	if r := newRig(Setup{Patterns: true}, saved.Report{}).do("m"); !r.prefs.options.Patterns || r.disk.Options.Patterns {
		t.Error("the flag should hold for one run")
	}
	for _, size := range []string{"80x24", "200x55"} {
		r := inWorld().do(size)
		r.prefs.options.Patterns = true
		if _, _, cell := r.find("~~~~"); cell.Fg == cell.Bg {
			t.Errorf("no pattern shows in:\n%s", r.text())
		}
	}
}

func TestABusyTerminalGetsWholeSteps(t *testing.T) {
	r := fresh().do("Enter solo >")
	r.glides, r.screen.Busy = true, true
	before, _, _ := r.do("360ms").find(":>")
	r.move(">")
	r.screen.Busy = false // too late for this move, or the head would go back
	if after, _, _ := r.find(":>"); after != before+2 {
		t.Errorf("the head went from column %d to %d", before, after)
	}
}
