package scene

import (
	"fmt"
	"slices"

	"netsnake/client/internal/screen"
	"netsnake/client/internal/shape"
)

// A look is how a cell of the board is drawn. It is two columns wide, which on
// a terminal is about square.
type look struct {
	text  string
	style screen.Style
}

const cellWidth = 2

// The looks use only ASCII, which is safe in every code page. Characters in
// their background's colour vanish into solid blocks, and still tell the tiles
// apart where there is no colour.
var (
	wall  = look{"##", screen.Style{Fg: screen.Gray, Bg: screen.Gray}}
	tiles = [...]look{
		shape.Empty: {"  ", screen.Style{}},
		shape.Food:  {"()", screen.Style{Fg: screen.BrightRed, Bg: screen.BrightRed}},
		shape.Body:  {"[]", screen.Style{Fg: screen.Green, Bg: screen.Green}},
		shape.Head:  {"oo", screen.Style{Fg: screen.Black, Bg: screen.BrightGreen}},
	}
	plain  = screen.Style{}
	strong = screen.Style{Bold: true}
)

const keyHelp = "arrows or WASD steer   q quit"

// Draw draws the scene on a blank screen.
func (g *Game) Draw(s *screen.Screen) {
	board := g.detector.Board()
	width, height := (len(board[0])+2)*cellWidth, len(board)+3 // with walls, and the score line
	if width > s.Width || height > s.Height {
		g.drawTooSmall(s, board, width, height)
		return
	}

	left, top := (s.Width-width)/2, (s.Height-height)/2
	g.drawStatus(s, top, width)
	drawBoard(s, left, top+1, board)
	if g.stage == playing {
		s.Text((s.Width-len(keyHelp))/2, top+height, keyHelp, plain)
		return
	}

	// The result goes on the side that the head is not on, to leave the crash in view.
	result := g.result(board)
	headRow := slices.IndexFunc(board, func(row []shape.Tile) bool { return slices.Contains(row, shape.Head) })
	offset := max(len(board)/4, len(result)/2+2)
	if headRow >= len(board)/2 {
		offset = -offset
	}
	drawPanel(s, top+2+len(board)/2+offset, result)
}

func (g *Game) drawStatus(s *screen.Screen, y, width int) {
	score, speed := g.score(), ""
	if g.frame.Delay > 0 {
		speed = fmt.Sprintf("Speed %.1f cells/s", 1000/float64(g.frame.Delay))
	}
	width = max(width, len(score)+2+len(speed))
	left := max((s.Width-width)/2, 0)
	s.Text(left, y, score, strong)
	s.Text(left+width-len(speed), y, speed, plain)
}

func (g *Game) score() string { return fmt.Sprintf("Score %d", g.frame.Score) }

func drawBoard(s *screen.Screen, left, top int, board shape.Board) {
	for row := -1; row <= len(board); row++ {
		for col := -1; col <= len(board[0]); col++ {
			l := wall
			if row >= 0 && row < len(board) && col >= 0 && col < len(board[0]) {
				l = tiles[board[row][col]]
			}
			s.Text(left+(col+1)*cellWidth, top+row+1, l.text, l.style)
		}
	}
}

func (g *Game) drawTooSmall(s *screen.Screen, board shape.Board, width, height int) {
	lines := []string{"Terminal too small", fmt.Sprintf("It is %dx%d.", s.Width, s.Height), fmt.Sprintf("The board needs %dx%d.", width, height)}
	if g.stage != playing {
		lines = slices.Concat(g.result(board), []string{""}, lines)
	}
	drawPanel(s, s.Height/2, lines)
}

// result returns the lines that are shown once the game has ended.
func (g *Game) result(board shape.Board) []string {
	const keys = "r play again   q quit"
	switch {
	case g.stage == reconnecting:
		return []string{"Connecting...", "", "q quit"}
	case g.stage == lost:
		return []string{"No connection", g.problem.Error(), g.score(), "", keys}
	case !slices.ContainsFunc(slices.Concat(board...), func(t shape.Tile) bool { return t == shape.Empty || t == shape.Food }):
		return []string{"Game over", "You filled the board!", g.score(), "", keys}
	}
	return []string{"Game over", g.score(), "", keys}
}
