package e2e

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

// The functions here play as a person does, by looking at the screen and
// pressing keys. A busy machine can make them late, so like a person they play
// again until they succeed.

type point struct{ row, col int }

// A view is what a screen shows of a game.
type view struct {
	size       point
	tiles      map[point]string
	head, food point
	score      int
	over       bool
}

var (
	wallLine  = regexp.MustCompile(`^ *(##)+$`)
	scoreText = regexp.MustCompile(`Score (\d+)`)
)

// look fails on a screen with no board, or one caught half drawn.
func look(screen string) (v view, ok bool) {
	lines := strings.Split(screen, "\n")
	var walls []int
	for i, line := range lines {
		if wallLine.MatchString(line) {
			walls = append(walls, i)
		}
	}
	score := scoreText.FindStringSubmatch(screen)
	if len(walls) != 2 || score == nil {
		return v, false
	}
	v.score, _ = strconv.Atoi(score[1])
	v.over = strings.Contains(screen, "Game over")

	top := lines[walls[0]]
	left := strings.Index(top, "#") + 2
	v.size = point{walls[1] - walls[0] - 1, (len(top)-left)/2 - 1}
	v.tiles = map[point]string{}
	heads := 0
	for row, line := range lines[walls[0]+1 : walls[1]] {
		if len(line) < len(top) {
			return v, false
		}
		for col := range v.size.col {
			at, tile := point{row, col}, line[left+2*col:][:2]
			switch v.tiles[at] = tile; tile {
			case "oo":
				v.head = at
				heads++
			case "()":
				v.food = at
			}
		}
	}
	return v, heads == 1 && (v.over || !strings.Contains(screen, "Connecting"))
}

// keys names the keys for up, left, down and right.
type keys [4]string

var (
	arrows = keys{"Up", "Left", "Down", "Right"}
	wasd   = keys{"w", "a", "s", "d"}
	steps  = [4]point{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}
)

// towardsFood returns the key for the free neighbour of the head that is nearest the food.
func (v view) towardsFood(k keys) (key string) {
	nearest := v.size.row + v.size.col
	for i, step := range steps {
		next := point{v.head.row + step.row, v.head.col + step.col}
		rows, cols := next.row-v.food.row, next.col-v.food.col
		distance := max(rows, -rows) + max(cols, -cols)
		if tile := v.tiles[next]; (tile == "  " || tile == "()") && distance < nearest {
			key, nearest = k[i], distance
		}
	}
	return key
}

// playWholeGame eats twice, lets the snake crash, and returns the last view.
func playWholeGame(term *rig.Terminal, k keys) (last view) {
	const twoMeals = 20
	pressed := ""
	term.Watch("a game over after two meals", func(screen string) bool {
		v, ok := look(screen)
		if !ok || v.score >= twoMeals {
			last = v
			return ok && v.over
		}
		key := v.towardsFood(k)
		if v.over {
			key, pressed = "r", ""
		}
		if key != "" && key != pressed {
			term.Press(key)
			pressed = key
		}
		return false
	})
	return last
}

// turnBack starts from a game over. It plays again, and presses up and left at
// once. That has worked if the snake ends at the left wall, one row up.
func turnBack(term *rig.Terminal, k keys) {
	turned := false
	term.Watch("a crash into the left wall, one row above the start", func(screen string) bool {
		switch v, ok := look(screen); {
		case !ok:
		case v.over && turned && v.head == point{v.size.row/2 - 1, 0}:
			return true
		case v.over:
			term.Press("r")
			turned = false
		case !turned:
			term.Press(k[0], k[1])
			turned = true
		}
		return false
	})
}

// play plays a whole game and a quick double turn on a board of the given size.
// It returns the first game's score.
func play(t *testing.T, term *rig.Terminal, k keys, size point) int {
	t.Helper()
	end := playWholeGame(term, k)
	if end.size != size {
		t.Errorf("the board is drawn %v, want %v", end.size, size)
	}
	turnBack(term, k)
	quit(t, term)
	return end.score
}
