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
	if b.Gain <= 0 {
		return
	}
	text := " +" + strconv.Itoa(b.Gain)
	cells := (len(text) + 1) / 2
	for _, rows := range []int{-2, 2} { // the gain floats wherever all its cells are free
		first := game.Point{Row: b.At.Row + rows, Col: min(max(b.At.Col-1, e.shown.x), e.shown.right()-cells)}
		if e.areEmpty(first, cells) {
			for i := range cells {
				part := textTile((text + " ")[2*i:][:2], t.accent)
				part.offset = i
				e.overlay(game.Point{Row: first.Row, Col: first.Col + i}, part)
			}
			return
		}
	}
}

// areEmpty is about so many cells in a row.
func (e effects) areEmpty(first game.Point, cells int) bool {
	for i := range cells {
		if e.board.At(game.Point{Row: first.Row, Col: first.Col + i}) != model.Empty {
			return false
		}
	}
	return true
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

// label writes three cells of text above or below a head: on the side away from
// the countdown's digit, unless a wall is too near.
func (e effects) label(head game.Point, wide, narrow string) {
	r, t := e.shown, e.theme
	side := 1 // below the head
	if head.Row < r.y+r.h/2 {
		side = -1
	}
	if head.Row < r.y+2 || head.Row >= r.bottom()-2 {
		side = -side
	}
	e.overlayText(game.Point{Row: head.Row + side, Col: head.Col}, "||", t.accent)
	left := min(max(head.Col-1, r.x), r.right()-3)
	for i := range 3 {
		letters := marked(wide[2*i:][:2], narrow[i:][:1], t.page, t.accent).shaped(labelShape)
		letters.offset = i - 1
		e.overlay(game.Point{Row: head.Row + 2*side, Col: left + i}, letters)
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
