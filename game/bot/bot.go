// Package bot owns every way to steer a snake by program: for the server's bots, the
// client's autopilot and the load generator.
//
// Each strategy takes a [Board] and a [View], and returns a direction. A snake with no way
// out keeps its heading. None remembers an earlier tick, so a skipped one does not mislead it.
// The package knows nothing of protocols, and a strategy knows only what a player could see.
package bot

import "netsnake/game"

// A Board is the cells round a snake. A *game.Game is one.
type Board interface {
	// Blocked reports whether p is off the board, a wall, or part of a snake. It does not wrap p round.
	Blocked(p game.Point) bool
}

// A View is the rest of what one snake sees. A strategy neither changes nor keeps it.
type View struct {
	Own    game.Snake
	Rivals []game.Snake // those on the board; a Length of 0 is one that is not known
	Food   []game.Point
	World  bool // snakes can dash, and a rival's crash earns points

	Rows, Cols int
	Wraps      bool          // the edges wrap round, wherever they are open
	Terrain    *game.Terrain // the level, or nil

	// [Player], [Casual] and [Circle] need none of these.
	Body  []game.Point // the snake's own, from its tail to its head
	Bonus []game.Point
	Tick  int
}

// ViewOf returns what snake k sees of a game, but for the Body and the Bonus. It is
// small enough to be inlined, so that the slices can stay on the caller's stack.
func ViewOf(g *game.Game, k int) View {
	return viewOf(g, k, make([]game.Snake, 0, game.ArenaSnakes), make([]game.Point, 0, game.ArenaSnakes))
}

func viewOf(g *game.Game, k int, rivals []game.Snake, food []game.Point) View {
	for other := range g.Snakes() {
		if rival := g.Snake(other); other != k && rival.Fate == game.Playing {
			rivals = append(rivals, rival)
		}
	}
	for p := range g.Food() {
		food = append(food, p)
	}
	v := View{Own: g.Snake(k), Rivals: rivals, Food: food, Wraps: g.Terrain() != nil, Terrain: g.Terrain(), Tick: g.Tick()}
	v.Rows, v.Cols = g.Size()
	return v
}

// wrap brings a point back onto the board, if the edges do.
func (v *View) wrap(p game.Point) game.Point {
	if !v.Wraps {
		return p
	}
	return game.Point{Row: (p.Row%v.Rows + v.Rows) % v.Rows, Col: (p.Col%v.Cols + v.Cols) % v.Cols}
}

// index numbers the cells of the board, row by row.
func (v *View) index(p game.Point) int { return p.Row*v.Cols + p.Col }

// next returns the cell that is one step from p. It is not ok if that is off the board.
func (v *View) next(p game.Point, d game.Direction) (to game.Point, ok bool) {
	to = v.wrap(p.Step(d))
	return to, to.Row >= 0 && to.Row < v.Rows && to.Col >= 0 && to.Col < v.Cols
}
