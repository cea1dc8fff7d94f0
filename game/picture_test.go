package game

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// In a picture, '.' is free, '*' is food and 'O' is the head. The body is
// arrows, each pointing at the next cell towards the head. Where there are
// several snakes, each cell starts with its snake's letter.
const arrows = "^<v>"

func fields(picture string) [][]string {
	var rows [][]string
	for line := range strings.Lines(strings.TrimSpace(picture)) {
		rows = append(rows, strings.Fields(line))
	}
	return rows
}

// fromPicture numbers the snakes in the order of their letters. A lone one has none.
func fromPicture(picture string, letters ...string) *Game {
	rows := fields(picture)
	g := &Game{grid: newGrid(len(rows), len(rows[0])), delay: time.Second, minDelay: time.Second}
	g.setSnakes(make([]SnakeState, len(letters)))
	marks := slices.Concat(rows...)
	for k, letter := range letters {
		arrowAt, pointedAt := map[Point]Direction{}, map[Point]bool{}
		for i, mark := range marks {
			mark, own := strings.CutPrefix(mark, letter)
			if at, d := g.grid.point(cell(i)), strings.Index(arrows, mark); own && d >= 0 {
				arrowAt[at], pointedAt[at.Step(Direction(d))] = Direction(d), true
			}
		}
		for tail := range arrowAt {
			if pointedAt[tail] {
				continue
			}
			var path []Direction
			for p := tail; len(path) < len(arrowAt); p = p.Step(arrowAt[p]) {
				path = append(path, arrowAt[p])
			}
			g.snakes[k].Place(g.board(), k, tail, path...)
		}
	}
	for i, mark := range marks {
		if mark == "*" {
			g.grid.take(cell(i))
			g.foods = append(g.foods, cell(i))
		}
	}
	return g
}

func toPicture(g *Game, letters ...string) string {
	rows := make([][]string, g.grid.rows)
	for r := range rows {
		rows[r] = slices.Repeat([]string{"."}, int(g.grid.cols))
	}
	for p := range g.Food() {
		rows[p.Row][p.Col] = "*"
	}
	for k, letter := range letters {
		body := slices.Collect(g.Body(k))
		for i, p := range body {
			rows[p.Row][p.Col] = letter + "O"
			for d := Up; d <= Right && i+1 < len(body); d++ {
				if p.Step(d) == body[i+1] {
					rows[p.Row][p.Col] = letter + string(arrows[d])
				}
			}
		}
	}
	for i, mark := range slices.Concat(rows...) {
		if p := g.grid.point(cell(i)); g.grid.isTaken(cell(i)) == (mark == ".") {
			rows[p.Row][p.Col] = "?" // the board's record is wrong
		}
	}
	return join(rows)
}

func join(rows [][]string) string {
	var out strings.Builder
	for _, row := range rows {
		out.WriteString(strings.Join(row, " ") + "\n")
	}
	return out.String()
}

func TestPictures(t *testing.T) {
	tests := []struct {
		name, before string
		play         string // w, a, s and d are keys, and '.' is a tick
		after        string
		ate          bool
		fate         Fate
	}{
		{name: "it moves on with no key",
			before: "> > O . *", play: ".",
			after: ". > > O *"},
		{name: "a meal keeps the tail in place, and the last free cell gets the food",
			before: ". > > O *", play: ".",
			after: "* > > > O", ate: true},
		{name: "a crash after a meal is not a second meal",
			before: "> > O * .", play: ".s.",
			after: "> > > O *", fate: HitWall},
		{name: "a reversal is ignored",
			before: "> > O . *", play: "a.",
			after: ". > > O *"},
		{name: "a repeat does not use up a tick",
			before: `
				. . . *
				> > O .`, play: "dddw.",
			after: `
				. . O *
				. > ^ .`},
		{name: "the first of two quick turns applies on this tick",
			before: `
				. . . *
				> > O .`, play: "wa.",
			after: `
				. . O *
				. > ^ .`},
		{name: "the second of two quick turns applies on the next",
			before: `
				. . . *
				> > O .`, play: "wa..",
			after: `
				. O < *
				. . ^ .`},
		{name: "reversing a queued turn is ignored",
			before: `
				. . . *
				. . . .
				> > O .`, play: "ws..",
			after: `
				. . O *
				. . ^ .
				. . ^ .`},
		{name: "three of twenty turns apply",
			before: `
				. . . . . .
				. . . . . .
				. . . . . .
				. . . . . .
				> > O . . *`, play: strings.Repeat("wd", 10) + ".....",
			after: `
				. . . O . .
				. . . ^ . .
				. . . ^ . .
				. . . . . .
				. . . . . *`},
		{name: "the head may enter the cell that the tail leaves",
			before: `
				> v *
				O < .`, play: "w.",
			after: `
				O v *
				^ < .`},
		{name: "the cell before the tail is fatal",
			before: `
				> > v
				* O <`, play: "w.",
			after: `
				> > v
				* O <`, fate: HitSelf},
		{name: "the right wall",
			before: "* > > O", play: ".",
			after: "* > > O", fate: HitWall},
		{name: "the left wall does not lead to the row above",
			before: `
				* . .
				O < <`, play: ".",
			after: `
				* . .
				O < <`, fate: HitWall},
		{name: "the top wall",
			before: "> > O *", play: "w.",
			after: "> > O *", fate: HitWall},
		{name: "nothing moves after a crash",
			before: "> > O . *", play: "s.d..",
			after: "> > O . *", fate: HitWall},
		{name: "a full board is a win",
			before: "> > O *", play: ".",
			after: "> > > O", ate: true, fate: Won},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			g := fromPicture(tt.before, "")
			for _, key := range tt.play {
				if key == '.' {
					g.Step()
				} else {
					g.Turn(0, Direction(strings.IndexRune("wasd", key)))
				}
			}
			if got, want := toPicture(g, ""), join(fields(tt.after)); got != want {
				t.Errorf("got\n%swant\n%s", got, want)
			}
			if s := g.Snake(0); s.Ate != tt.ate || s.Fate != tt.fate || g.Over() != (tt.fate != Playing) {
				t.Errorf("ate %v, fate %q, over %v; want ate %v, fate %q", s.Ate, s.Fate, g.Over(), tt.ate, tt.fate)
			}
		})
	}
}
