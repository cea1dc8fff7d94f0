package classic

import (
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// Each step is the snake's move, and then the window's, which is a dot for none or a J for a jump back to the middle.
func TestSnakeIsFollowedThroughAWindowThatScrolls(t *testing.T) {
	snake := []game.Point{{Row: 50, Col: 52}, {Row: 50, Col: 51}, {Row: 50, Col: 50}}
	rival := []game.Point{{Row: 47, Col: 44}, {Row: 47, Col: 45}, {Row: 47, Col: 46}}
	food := []game.Point{{Row: 45, Col: 41}, {Row: 54, Col: 55}, {Row: 49, Col: 47}}
	corner, heading := game.Point{Row: 40, Col: 35}, game.Left

	g, now := model.New(false), time.Unix(0, 0)
	p := New(&g, func([]byte) {}, Config{NoGreeting: true})
	for n, step := range strings.Fields(".. .. << << << ^. ^^ <. << << v. >. vJ vv >. >>") {
		f := wire.Frame{Cells: make([]int32, 20*30), Delay: 150}
		if d := strings.IndexByte("^<v>", step[0]); d >= 0 {
			heading = game.Direction(d)
			snake = append(snake, snake[len(snake)-1].Step(heading))
			f.Ate = slices.Contains(food, snake[len(snake)-1])
			if f.Ate {
				food = food[:2]
			} else {
				snake = snake[1:]
			}
		}
		head := snake[len(snake)-1]
		if step[1] == 'J' {
			corner = game.Point{Row: head.Row - 10, Col: head.Col - 15}
		} else if step[1] != '.' {
			corner = corner.Step(heading)
		}
		for value, cells := range map[int32][]game.Point{1: slices.Concat(snake, rival), wire.Food: food} {
			for _, at := range cells {
				f.Cells[(at.Row-corner.Row)*30+at.Col-corner.Col] = value
			}
		}
		f.HeadX, f.HeadY = int32(head.Row-corner.Row), int32(head.Col-corner.Col)
		if n == 5 {
			p.detector.Steered()
		}
		p.Receive(link.Event{Frame: f}, now)
		if g.Own.Heading != heading || g.Own.Length != len(snake) {
			t.Fatalf("step %d: the snake is %+v, want heading %d and length %d", n, g.Own, heading, len(snake))
		}
	}
	if g.Joined.Mode != wire.World {
		t.Errorf("the mode is %s", g.Joined.Mode)
	}
}
