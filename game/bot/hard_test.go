package bot

import (
	"strings"
	"testing"

	"netsnake/game"
)

// A picture is a board, row by row. O is the snake's head, which is going right, R a rival's head, and * food.
type picture []string

func (rows picture) Blocked(p game.Point) bool {
	return p.Row < 0 || p.Row >= len(rows) || p.Col < 0 || p.Col >= len(rows[0]) || !strings.ContainsRune(".*", rune(rows[p.Row][p.Col]))
}

func (rows picture) view() View {
	v := View{Rows: len(rows), Cols: len(rows[0])}
	for i, char := range strings.Join(rows, "") {
		switch p := (game.Point{Row: i / v.Cols, Col: i % v.Cols}); char {
		case 'O':
			v.Own = game.Snake{Head: p, Heading: game.Right, Length: 3}
		case 'R':
			v.Rivals = append(v.Rivals, game.Snake{Head: p})
		case '*':
			v.Food = append(v.Food, p)
		}
	}
	return v
}

func TestHardKeepsItsRoom(t *testing.T) {
	const roomy = "......... ......... ......... ......... ooO.*.Rr. ......... ......... ......... ........."
	for name, test := range map[string]struct {
		rows  string
		wraps bool
		want  game.Direction
	}{
		"to the nearest food":            {rows: ".......* ........ .ooO.... ........ ...*....", want: game.Down},
		"not to food beside a rival":     {rows: "........ ........ .ooO*Rr. ...r.... ........", want: game.Up},
		"not into a gap that can close":  {rows: "....rrrr ....rrrR .ooO*... ...rrrr. ........", want: game.Up},
		"not into a pocket for its food": {rows: "...rrr.. ...rrr.. .ooO*r.. ....rr.. ........", want: game.Down},
		"towards a rival that is far":    {rows: roomy, want: game.Right},
		"to food over an open edge":      {rows: ".ooO.... ........ ........ ######## ...*....", wraps: true, want: game.Up},
		"not to a rival over that edge":  {rows: ".ooO#... ........ ........ ######## ...*Rr..", wraps: true, want: game.Down},
	} {
		board := picture(strings.Fields(test.rows))
		v := board.view()
		v.Wraps = test.wraps
		if got, _ := (Player{Skill: Hard}).Move(board, v); got != test.want {
			t.Errorf("%s: went %v, want %v", name, got, test.want)
		}
	}
}
