package e2e

import (
	"fmt"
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
	corner, size point // of the board inside its walls; the corner is a line and a column
	tiles        map[point]string
	head, food   point
	score        int
	over         bool
}

var (
	wallLine  = regexp.MustCompile(`^ *[▄▀]+$`)
	scoreText = regexp.MustCompile(`Score (\d+)`)
)

// parse reads a screen into v. It fails on one with no board, or caught half
// drawn. A panel may hide the walls, so it remembers where they were.
func (v *view) parse(screen string) bool {
	var lines [][]rune
	var walls []int
	for i, line := range strings.Split(screen, "\n") {
		lines = append(lines, []rune(fmt.Sprintf("%-200s", line)))
		if wallLine.MatchString(line) {
			walls = append(walls, i)
		}
	}
	if len(walls) == 2 {
		top := string(lines[walls[0]])
		v.corner, v.size = point{walls[0] + 1, strings.Index(top, "▄") + 1}, point{walls[1] - walls[0] - 1, strings.Count(top, "▄")/2 - 1}
	}
	score := scoreText.FindStringSubmatch(screen)
	if score == nil {
		return false
	}
	v.score, _ = strconv.Atoi(score[1])
	v.over, v.tiles = strings.Contains(screen, "Game over"), map[point]string{}
	heads := 0
	for row := range v.size.row {
		for col := range v.size.col {
			at, tile := point{row, col}, string(lines[v.corner.row+row][v.corner.col+2*col:][:2])
			v.tiles[at] = tile
			switch tile {
			case `/\`, "<:", `\/`, ":>":
				v.head = at
				heads++
			case "()":
				v.food = at
			}
		}
	}
	return heads == 1
}

// playAgain presses both r and Enter, because the client ignores a repeated key as held down.
func playAgain(term *rig.Terminal) { term.Press("r", "Enter") }

// isPaused reports a pause, which the client makes by itself when a busy machine holds its terminal up. playAgain ends it.
func isPaused(screen string) bool { return strings.Contains(screen, "p resume") }

// keys names the keys for up, left, down and right.
type keys [4]string

var (
	arrows = keys{"Up", "Left", "Down", "Right"}
	wasd   = keys{"w", "a", "s", "d"}
	hjkl   = keys{"k", "h", "j", "l"}
	steps  = [4]point{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}
)

// towardsFood returns the key for the free neighbour of the head that is nearest the food.
func (v *view) towardsFood(k keys) (key string) {
	nearest := v.size.row + v.size.col
	for i, step := range steps {
		next := point{v.head.row + step.row, v.head.col + step.col}
		rows, cols := next.row-v.food.row, next.col-v.food.col
		distance := max(rows, -rows) + max(cols, -cols)
		if tile, inside := v.tiles[next]; inside && tile != "[]" && distance < nearest {
			key, nearest = k[i], distance
		}
	}
	return key
}

// playWholeGame eats twice, and lets the snake crash.
func (v *view) playWholeGame(term *rig.Terminal, k keys) {
	const twoMeals = 20
	pressed := ""
	term.Watch("a game over after two meals", func(screen string) bool {
		switch {
		case isPaused(screen):
			playAgain(term)
			pressed = ""
		case !v.parse(screen):
			if v.over && v.size == (point{}) { // the first game ended unseen, and its panel hides a wall
				playAgain(term)
			}
		case v.score >= twoMeals:
			return v.over
		case v.over:
			playAgain(term)
			pressed = ""
		default:
			if key := v.towardsFood(k); key != "" && key != pressed {
				term.Press(key)
				pressed = key
			}
		}
		return false
	})
}

// turnBack starts from a game over. It plays again, and presses up and left at
// once. That has worked if the snake ends at the left wall, one row up.
func (v *view) turnBack(term *rig.Terminal, k keys) {
	turned := false
	term.Watch("a crash into the left wall, one row above the start", func(screen string) bool {
		switch {
		case isPaused(screen):
			playAgain(term)
		case !v.parse(screen):
		case v.over && turned && v.head == point{v.size.row/2 - 1, 0}:
			return true
		case v.over:
			playAgain(term)
			turned = false
		case !turned:
			term.Press(k[0], k[1])
			turned = true
		}
		return false
	})
}

// loseDuel steers down into the wall, while the opponent goes straight on. If the key
// comes too late the duel is a draw: it then calls othersRejoin, and tries again.
func loseDuel(term *rig.Terminal, othersRejoin func()) {
	term.Watch("a lost duel", func(screen string) bool {
		term.Press("Down")
		if strings.Contains(screen, "Draw") {
			othersRejoin()
			playAgain(term)
			term.Watch("the rematch", func(screen string) bool { return !strings.Contains(screen, "Draw") })
		}
		return strings.Contains(screen, "You lose") && strings.Contains(screen, "You hit the wall.")
	})
}

// play plays a whole game and a quick double turn on a board of the given size.
// It returns the first game's score.
func play(t *testing.T, term *rig.Terminal, k keys, size point) int {
	t.Helper()
	var v view
	v.playWholeGame(term, k)
	if v.size != size {
		t.Errorf("the board is drawn %v, want %v", v.size, size)
	}
	score := v.score
	v.turnBack(term, k)
	quit(t, term)
	return score
}
