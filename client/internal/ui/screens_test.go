package ui

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/game/i18n"
	"netsnake/wire"
)

var update = flag.Bool("update", false, "rewrite the golden screens in testdata")

func (r *rig) plainly() *rig {
	r.screen.Traits = screen.Traits{Depth: screen.NoColor, ASCII: true}
	return r
}

func (r *rig) crash(cause wire.Cause, d game.Direction) *rig {
	return r.hear(wire.Result{Cause: cause, Heading: int(d)}).end(nil)
}

var scenes = map[string]func() *rig{
	"menu":       fresh,
	"menu-small": func() *rig { return fresh().do("40x12 Down") },
	"menu-warning": func() *rig {
		return newRig(Setup{}, saved.Report{Warning: i18n.Errorf("cannot save to %s: %w", "/home/player/.config/netsnake/state.json", errors.New("it is read-only"))})
	},
	"join":           func() *rig { return seasoned().do("Down Enter") },
	"join-mistyped":  func() *rig { return fresh().do("Down Enter quiet.example:http Enter") },
	"options":        func() *rig { return fresh().do("Down Down Down Down Enter Right Down Left") },
	"controls":       controls,
	"controls-clash": func() *rig { return controls().do("Down Down Down Enter q") },
	"controls-small": func() *rig { return controls().do("32x13 Down Down Down Enter q") },
	"controls-zqsd":  func() *rig { return controls().do("Down Enter") },
	"quit":           func() *rig { return fresh().do("Enter solo >> q") },
	"quit-small":     func() *rig { return fresh().do("32x13 Enter solo >> q") },
	"quit-duel":      func() *rig { return dueling(0).do("q") },
	"ignored-turns":  func() *rig { return fresh().do("Enter classic > Up >>> Up >>> Up >>> 400ms") },
	"scores":         func() *rig { return seasoned().do("Down Down Down Down Down Enter") },
	"scores-small":   func() *rig { return seasoned().do("32x13 Down Down Down Down Down Enter") },
	"dense-result":   func() *rig { return fresh().do("40x14 Enter solo >^^^").crash(wire.HitSelf, game.Left) },
	"scores-none":    func() *rig { return fresh().do("Down Down Down Down Down Enter") },
	"help":           func() *rig { return fresh().do("Up Up Enter") },
	"help-scrolled":  func() *rig { return fresh().do("32x13 Up Up Enter Down Down") },
	"connecting":     func() *rig { return seasoned().do("Down Enter Enter") },
	"no-game": func() *rig {
		return seasoned().do("Down Enter Enter").end(i18n.Errorf("connect to %s: %w", "snake.example:7625", i18n.Errorf("no answer for %v (check the address and port)", "5s")))
	},
	"countdown":     func() *rig { return fresh().do("Enter solo countdown") },
	"playing":       func() *rig { return seasoned().do("Enter solo >>^^> 400ms") },
	"playing-ascii": func() *rig { return fresh().plainly().do("Enter solo >>^^ 400ms") },
	"eating":        func() *rig { return fresh().do("Enter solo >>>") },
	"wrap":          func() *rig { return fresh().do("Enter wrap >vv< 400ms") },
	"bot": func() *rig {
		return newRig(Setup{Request: play.Request{Join: wire.Join{Bot: true}}}, saved.Report{}).do("solo > 400ms")
	},
	"classic":       func() *rig { return fresh().do("Enter classic >v 400ms") },
	"classic-pause": func() *rig { return fresh().do("Enter classic >v p 400ms") },
	"pausing":       func() *rig { return fresh().do("Enter solo >> p") },
	"paused":        func() *rig { return fresh().do("Enter solo >> p").hear(wire.Pause{Paused: true}) },
	"over":          func() *rig { return seasoned().do("Enter solo >^^^^^^^^^^").crash(wire.HitWall, game.Up) },
	"over-self":     func() *rig { return seasoned().do("Enter solo >>vv<^").crash(wire.HitSelf, game.Right) },
	"over-goodbye": func() *rig {
		return fresh().do("Enter solo p").hear(wire.Goodbye{Text: "the game was paused for 10 minutes"}).end(nil)
	},
	"lost": func() *rig {
		return fresh().do("Enter classic >").end(i18n.Errorf("lost %s: %w", "\x1b[2J예.example:7625", errors.New("it closed the connection inside a frame")))
	},
	"won": func() *rig {
		r := fresh()
		r.dialect.Rows, r.dialect.Cols = 5, 5
		r.do("Enter classic >>").Receive([]link.Event{{Frame: wire.Frame{Cells: slices.Repeat([]int32{1}, 25), Score: 220, Delay: 80}}}, r.clock)
		return r.end(nil)
	},
	"dense":             func() *rig { return fresh().do("40x14 Enter solo >>^^>") },
	"dense-ascii":       func() *rig { return fresh().plainly().do("40x24 Enter solo >>^^>") },
	"too-small":         func() *rig { return fresh().do("Enter solo > 40x12") },
	"too-small-classic": func() *rig { return fresh().do("Enter classic > 40x12") },
	"too-small-result":  func() *rig { return fresh().do("Enter classic > over 40x12") },
}

func TestScreens(t *testing.T) {
	for name, scene := range scenes {
		t.Run(name, func(t *testing.T) { checkGolden(t, name, scene().text()) })
	}
}

func checkGolden(t *testing.T, name, got string) {
	path := filepath.Join("testdata", name+".txt")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if diff := cmp.Diff(string(want), got); diff != "" || err != nil {
		t.Errorf("%s: %v (if this is meant, run with -update)\n%s", path, err, diff)
	}
}

func TestEverySceneFitsAnySizeInPureASCII(t *testing.T) {
	for name, scene := range scenes {
		r := scene().plainly()
		for _, r.screen.Width = range []int{80, 64, 33, 20, 9, 4, 1, 0} {
			for _, r.screen.Height = range []int{24, 13, 5, 2, 1, 0} {
				if text := r.text(); strings.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII }) {
					t.Fatalf("%s:\n%s", name, text)
				}
			}
		}
	}
}

func TestEveryTerminalSizeShowsTheBoardOrSaysWhyNot(t *testing.T) {
	r := fresh().do("Enter classic > 400ms")
	for r.screen.Width = range 70 {
		for r.screen.Height = range 26 {
			text, width, height := r.text(), r.screen.Width, r.screen.Height
			want := ""
			switch {
			case width >= 64 && height >= 23:
				want = strings.Repeat("▀", 62)
			case width >= 32 && height >= 13:
				want = "Full size needs 64x23"
			case width >= 16 && height >= 5:
				want = "32x13"
			}
			if !strings.Contains(text, want) {
				t.Fatalf("at %dx%d, no %s in:\n%s", width, height, want, text)
			}
		}
	}
}

func TestResultNeverHidesTheHeadOrTheCrash(t *testing.T) {
	for rows := wire.MinSide; rows <= 21; rows++ {
		for row := range rows {
			r := fresh()
			r.dialect.Rows, r.dialect.Cols = rows, 7
			r.do("Enter solo >"+strings.Repeat("^", max(rows/2-row, 0))+strings.Repeat("v", max(row-rows/2, 0))+">").crash(wire.HitSelf, game.Down)
			if text := r.text(); !strings.Contains(text, `\/`) || !strings.Contains(text, "XX") {
				t.Fatalf("on %d rows:\n%s", rows, text)
			}
		}
	}
}

func (r *rig) find(text string) (x, y int, cell screen.Cell) {
	for y, line := range strings.Split(r.text(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			x := len([]rune(before))
			return x, y, r.screen.Cells[y*r.screen.Width+x]
		}
	}
	return -1, -1, cell
}

func TestStepsRightAndDownLookEquallyLong(t *testing.T) {
	r := fresh().do("Enter solo >")
	x0, y0, _ := r.find(":>")
	x1, y1, _ := r.do(">").find(":>")
	x2, y2, _ := r.do("v").find(`\/`)
	if got := []int{x1 - x0, y1 - y0, x2 - x1, y2 - y1}; !slices.Equal(got, []int{2, 0, 0, 1}) {
		t.Errorf("the head moved by %v, want two columns and then one line", got)
	}
}

func TestInEveryThemeThingsDifferInColour(t *testing.T) {
	for _, theme := range view.Themes() {
		r := newRig(Setup{}, saved.Report{State: saved.State{Options: saved.Options{Theme: theme}}}).do("Enter solo >> 400ms")
		rich, basic := map[uint8]bool{}, map[screen.Basic]bool{}
		x, y, _ := r.find(":>")
		fieldColor := r.screen.Cells[y*80+x+2].Bg
		rich[fieldColor.Index], basic[fieldColor.Basic] = true, true
		for _, thing := range []string{"█", "[]", ":>", "()"} {
			_, _, cell := r.find(thing)
			rich[cell.Bg.Index], basic[cell.Bg.Basic] = true, true
		}
		if len(rich) != 5 || len(basic) != 5 {
			t.Errorf("%s: field, wall, body, head and food have the colours %v, or %v", theme, rich, basic)
		}
	}
}

func TestPatternAndMealsStayOnTheirCells(t *testing.T) {
	r := fresh().do("Enter solo >")
	colors := func() (colors []screen.Color) {
		x, y, _ := r.find("[]")
		for i := range 4 {
			colors = append(colors, r.screen.Cells[y*80+x+2*i].Bg)
		}
		return colors
	}
	before := colors()
	r.do(">>")
	if after := colors(); !slices.Equal(before[:3], after[:3]) || after[0] == after[1] || slices.Contains(after[:3], after[3]) {
		t.Errorf("the first cells went from %v to %v", before, after)
	}
}

func TestDenseBoardHasEachCellInItsHalfOfALine(t *testing.T) {
	r := fresh().do("Enter solo >^ 400ms") // the head is in row 9, column 3
	_, _, head := r.find(`/\`)
	_, _, food := r.find("()") // row 1, column 28
	r.do("32x13 >v 400ms")     // and now in row 10, column 4
	if got := r.screen.Cells[6*32+5]; got.Char != '▀' || got.Bg != head.Bg {
		t.Errorf("the head's place has %+v", got)
	}
	if got := r.screen.Cells[2*32+29]; got.Char != '▀' || got.Fg != food.Bg {
		t.Errorf("the food's place has %+v", got)
	}
}
