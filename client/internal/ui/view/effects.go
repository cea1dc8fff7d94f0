package view

import (
	"strconv"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
	"netsnake/game"
)

// A Burst is the effect round a meal.
type Burst struct {
	At    game.Point
	Gain  int // in score
	Phase int // 1 and then 2; 0 for no effect
}

// effects are the tiles that are laid over a board for a moment.
type effects struct {
	theme *theme
	board *model.Board
	shown rect       // the cells that are on the screen
	head  game.Point // of the player's snake
	tiles map[game.Point]tile
}

// overlay draws only on an empty cell, so that it hides nothing that matters.
func (e effects) overlay(at game.Point, t tile) {
	if e.board.At(at) == model.Empty {
		e.tiles[at] = t
	}
}

// overlayText writes two characters on an empty cell. A dense board leaves them out.
func (e effects) overlayText(at game.Point, text string, fg screen.Color) {
	e.overlay(at, textTile(text, fg))
}

// textTile has no background, so the field shows through it.
func textTile(text string, fg screen.Color) tile {
	return tile{wide: text, narrow: " ", style: screen.Style{Fg: fg, Bold: true}, shape: labelShape}
}

func (e effects) burst(b Burst) {
	t := e.theme
	if b.Phase == 1 {
		for _, rows := range []int{-1, 1} {
			e.overlayText(game.Point{Row: b.At.Row + rows, Col: b.At.Col - 1}, "* ", t.food)
			e.overlayText(game.Point{Row: b.At.Row + rows, Col: b.At.Col + 1}, " *", t.food)
		}
	}
	if b.Gain <= 0 || b.Gain > 99 {
		return
	}
	// The gain floats wherever both of its cells are free.
	for _, rows := range []int{-2, 2} {
		sign := game.Point{Row: b.At.Row + rows, Col: min(max(b.At.Col-1, e.shown.x), e.shown.right()-2)}
		if number := sign.Step(game.Right); e.board.At(sign) == model.Empty && e.board.At(number) == model.Empty {
			e.overlayText(sign, " +", t.accent)
			digits := textTile((strconv.Itoa(b.Gain) + " ")[:2], t.accent)
			digits.offset = 1
			e.overlay(number, digits)
			return
		}
	}
}

// digit draws a large digit in the half of the board that the head is not in.
func (e effects) digit(n int) {
	dots, known := font[rune('0'+n)]
	r := e.shown
	if !known || n > 9 || r.h < 2*(fontHeight+2) {
		return
	}
	corner := game.Point{Row: r.y + r.h/4 - fontHeight/2, Col: r.x + (r.w-len(dots[0]))/2}
	if e.head.Row < r.y+r.h/2 {
		corner.Row += r.h / 2
	}
	for row, line := range dots {
		for col, dot := range line {
			if dot != ' ' {
				e.overlay(game.Point{Row: corner.Row + row, Col: corner.Col + col}, solid("%%", "%", e.theme.dim))
			}
		}
	}
}

// labelPlayer writes "YOU" above or below the player's head: on the side away from
// the countdown's digit, unless a wall is too near.
func (e effects) labelPlayer() {
	r, t := e.shown, e.theme
	side := 1 // below the head
	if e.head.Row < r.y+r.h/2 {
		side = -1
	}
	if e.head.Row < r.y+2 || e.head.Row >= r.bottom()-2 {
		side = -side
	}
	e.overlayText(game.Point{Row: e.head.Row + side, Col: e.head.Col}, "||", t.accent)
	left := min(max(e.head.Col-1, r.x), r.right()-3)
	for i := range 3 {
		letters := marked(" YOU! "[2*i:][:2], "YOU"[i:][:1], t.page, t.accent).shaped(labelShape)
		letters.offset = i - 1
		e.overlay(game.Point{Row: e.head.Row + 2*side, Col: left + i}, letters)
	}
}

// ghost is only text on the field, so that it is never taken for something solid.
func (e effects) ghost(b *model.Board) {
	for i, piece := range b.Tiles {
		switch piece {
		case model.Body:
			e.overlayText(b.Point(i), "::", e.theme.dim)
		case model.Head:
			e.overlayText(b.Point(i), "oo", e.theme.text)
		}
	}
}
