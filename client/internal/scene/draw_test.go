package scene

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"netsnake/client/internal/screen"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

var update = flag.Bool("update", false, "rewrite the golden screens in testdata")

// A play feeds a scene the frames of a snake that goes where the test says.
type play struct {
	*Game
	rows, cols int
	snake      []game.Point // tail first
	now        time.Time
	delay      time.Duration
}

func newPlay(t *testing.T, rows, cols int, send func(int32), keys ...wire.KeySet) *play {
	t.Helper()
	p := &play{rows: rows, cols: cols, delay: 250 * time.Millisecond}
	for col := range 3 {
		p.snake = append(p.snake, game.Point{Row: rows / 2, Col: col})
	}
	stated := dialectflag.Choice{Dialect: wire.DefaultDialect()}
	stated.Dialect.Keys = append(keys, stated.Dialect.Keys...)
	var err error
	if p.Game, err = NewGame(stated, p.next(), send); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *play) next() wire.Frame {
	f := wire.Frame{Cells: make([]int32, p.rows*p.cols), Score: int32(10 * (len(p.snake) - 3)), Delay: 250}
	f.Cells[2*p.cols-2] = wire.Food
	for _, at := range p.snake {
		f.Cells[at.Row*p.cols+at.Col], f.HeadX, f.HeadY = 1, int32(at.Row), int32(at.Col)
	}
	return f
}

// move grows the snake by a cell for each arrow.
func (p *play) move(arrows string) {
	for _, arrow := range arrows {
		p.snake = append(p.snake, p.snake[len(p.snake)-1].Step(game.Direction(strings.IndexRune("^<v>", arrow))))
		p.now = p.now.Add(p.delay)
		p.Frame(p.next(), p.now)
	}
}

func (p *play) draw(width, height int) *screen.Screen {
	var s screen.Screen
	s.Reset(width, height)
	p.Draw(&s)
	return &s
}

func TestScreens(t *testing.T) {
	over := func(p *play) { p.End(nil) }
	lost := func(p *play) {
		p.End(errors.New("lost \x1b[2Jexample.org:7625: it closed the connection inside a frame"))
	}
	for name, test := range map[string]struct {
		rows, cols    int
		moves         string
		then          func(*play)
		width, height int
	}{
		"playing":    {20, 30, ">>^^>", func(*play) {}, 80, 24},
		"over":       {20, 30, ">^^^^^^^^^^", over, 80, 24},
		"over-below": {20, 30, ">vvvvvvvvv", over, 80, 24},
		"lost":       {20, 30, ">", lost, 80, 24},
		"again":      {20, 30, ">", func(p *play) { over(p); p.Again() }, 80, 24},
		"won": {5, 5, ">>vv<^<v<^<v", func(p *play) {
			p.Frame(wire.Frame{Cells: slices.Repeat([]int32{1}, 25), Score: 220, Delay: 80}, p.now)
			over(p)
		}, 40, 20},
		"too-small":        {20, 30, ">", func(*play) {}, 40, 12},
		"too-small-result": {20, 30, ">", over, 40, 12},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlay(t, test.rows, test.cols, nil)
			p.move(test.moves)
			test.then(p)
			got, path := p.draw(test.width, test.height).String(), filepath.Join("testdata", name+".txt")
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			if diff := cmp.Diff(string(want), got); diff != "" || err != nil {
				t.Errorf("%v (if this is meant, run with -update)\n%s", err, diff)
			}
		})
	}
}

func TestFoodIsRed(t *testing.T) {
	cells := newPlay(t, 20, 30, nil).draw(80, 24).Cells
	red := slices.DeleteFunc(cells, func(c screen.Cell) bool { return c.Bg != screen.BrightRed })
	if len(red) != 2 || red[0].Char != '(' {
		t.Errorf("the red cells are %v, want the two of the food", red)
	}
}

func TestEveryTerminalSizeShowsTheBoardOrSaysWhyNot(t *testing.T) {
	p := newPlay(t, 20, 30, nil)
	for width := range 70 {
		for height := range 26 {
			text, fits := p.draw(width, height).String(), width >= 64 && height >= 23
			if board := strings.Count(text, strings.Repeat("##", 32)) == 2; board != fits {
				t.Fatalf("at %dx%d:\n%s", width, height, text)
			}
			if !fits && width >= 24 && height >= 5 && !strings.Contains(text, "64x23") {
				t.Fatalf("at %dx%d the size needed is missing:\n%s", width, height, text)
			}
		}
	}
}

func TestResultNeverHidesTheHead(t *testing.T) {
	for rows := wire.MinSide; rows <= 21; rows++ {
		for row := range rows {
			p := newPlay(t, rows, 7, nil)
			p.move(">" + strings.Repeat("^", max(rows/2-row, 0)) + strings.Repeat("v", max(row-rows/2, 0)))
			p.End(nil)
			if text := p.draw(80, 24).String(); !strings.Contains(text, "oo") {
				t.Fatalf("on %d rows:\n%s", rows, text)
			}
		}
	}
}
