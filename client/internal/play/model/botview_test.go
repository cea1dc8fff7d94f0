package model

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"netsnake/game"
	"netsnake/game/bot"
)

func TestBotViewCountsFromTheWindowsCorner(t *testing.T) {
	at := func(row, col int) game.Point { return game.Point{Row: row, Col: col} }
	g := Game{Board: NewBoard(5, 8), Own: Snake{Head: at(72, 91), Heading: game.Left, Length: 3}}
	g.Board.Corner = at(70, 90)
	g.Board.Lay([]game.Point{at(72, 93), at(72, 92), at(72, 91)}, 0, Body, Head)
	g.Board.Lay([]game.Point{at(69, 95), at(70, 95), at(71, 95)}, 1, Rival, RivalHead)
	g.Board.Tiles[0], g.Board.Tiles[1] = Food, Bonus

	board, got := g.BotView()
	want := bot.View{
		Own: game.Snake{Head: at(2, 1), Heading: game.Left, Length: 3}, Body: []game.Point{at(2, 3), at(2, 2), at(2, 1)},
		Rivals: []game.Snake{{Head: at(1, 5)}}, Food: []game.Point{at(0, 0)}, Bonus: []game.Point{at(0, 1)}, Rows: 5, Cols: 8,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for p, blocked := range map[game.Point]bool{at(0, 0): false, at(0, 5): true, at(2, 2): true, at(4, 7): false, at(5, 0): true} {
		if board.Blocked(p) != blocked {
			t.Errorf("%v is blocked: %t", p, !blocked)
		}
	}
}
