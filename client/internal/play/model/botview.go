package model

import (
	"cmp"
	"slices"

	"netsnake/game"
	"netsnake/game/bot"
)

// botBoard is a Board whose points count from its Corner.
type botBoard struct{ *Board }

func (b botBoard) Blocked(p game.Point) bool {
	return !b.Free(game.Point{Row: b.Corner.Row + p.Row, Col: b.Corner.Col + p.Col})
}

// BotView returns the game as the autopilot sees it. The player's head must be on the board.
func (g *Game) BotView() (bot.Board, bot.View) {
	b := &g.Board
	v := bot.View{Rows: b.Rows, Cols: b.Cols, Wraps: b.Wraps, Terrain: b.Terrain, Tick: g.Trail.Moves, World: g.Room.World != nil}
	for i, tile := range b.Tiles {
		switch p := (game.Point{Row: i / b.Cols, Col: i % b.Cols}); tile {
		case Food:
			v.Food = append(v.Food, p)
		case Bonus:
			v.Bonus = append(v.Bonus, p)
		case Body:
			v.Body = append(v.Body, p)
		case Head:
			v.Own = game.Snake{Head: p, Heading: g.Own.Heading, Length: g.Own.Length, Dash: g.Own.Dash}
		case RivalHead:
			if g.IsTeammate(int(b.Owners[i])) { // it is neither prey nor a threat
				continue
			}
			rival := g.Room.Rival(int(b.Owners[i]))
			v.Rivals = append(v.Rivals, game.Snake{Head: p, Heading: rival.Heading, Length: rival.Length, Dash: rival.Dash})
		}
	}
	slices.SortStableFunc(v.Body, func(p, q game.Point) int {
		return cmp.Compare(b.Order[p.Row*b.Cols+p.Col], b.Order[q.Row*b.Cols+q.Col])
	})
	v.Body = append(v.Body, v.Own.Head)
	return botBoard{b}, v
}
