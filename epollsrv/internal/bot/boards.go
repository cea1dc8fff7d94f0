package bot

import (
	"math/rand/v2"
	"slices"

	"netsnake/epollsrv/internal/world"
	"netsnake/game"
)

// sight is the side of the square in which a bot sees the food and the snakes of a world.
const sight = 25

// Steer returns the way for snake k to go.
func Steer(g *game.Game, k int, random *rand.PCG) game.Direction {
	if t := g.Terrain(); t != nil {
		return bestWay(levelBoard{gameBoard{g, k}, t.Distances(slices.Collect(g.Food())...)}, g.Snake(k), random)
	}
	return bestWay(gameBoard{g, k}, g.Snake(k), random)
}

type gameBoard struct {
	*game.Game
	own int
}

func (b gameBoard) toFood(p game.Point) int {
	nearest := noFood
	for food := range b.Food() {
		nearest = min(nearest, p.Distance(food))
	}
	return nearest
}

func (b gameBoard) rivalsWorth(p game.Point) (worth int) {
	for k := range b.Snakes() {
		if rival := b.Snake(k); k != b.own && rival.Fate == game.Playing {
			worth += rivalWorth(rival, p, b.Snake(b.own).Length)
		}
	}
	return worth
}

// A levelBoard is a gameBoard with walls to go round, and edges that may wrap.
type levelBoard struct {
	gameBoard
	foodDistances []int
}

func (b levelBoard) Blocked(p game.Point) bool { return b.Game.Blocked(b.Terrain().Wrap(p)) }

func (b levelBoard) rivalsWorth(p game.Point) int {
	return b.gameBoard.rivalsWorth(b.Terrain().Wrap(p))
}

func (b levelBoard) toFood(p game.Point) int {
	_, cols := b.Size()
	p = b.Terrain().Wrap(p)
	return min(b.foodDistances[p.Row*cols+p.Col], noFood)
}

// SteerInWorld is Steer for the snake with an ID.
func SteerInWorld(w *world.World, id int, random *rand.PCG) game.Direction {
	me := w.Snake(id)
	seen := w.Window(me.Head, sight, sight)
	return bestWay(worldBoard{w, id, seen, w.AppendSnakesIn(nil, seen)}, me, random)
}

type worldBoard struct {
	*world.World
	own    int
	seen   world.Rect
	nearby []int
}

func (b worldBoard) toFood(p game.Point) int {
	nearest := noFood
	for food := range b.Food.In(b.seen) {
		nearest = min(nearest, p.Distance(food))
	}
	return nearest
}

func (b worldBoard) rivalsWorth(p game.Point) (worth int) {
	for _, id := range b.nearby {
		if id != b.own {
			worth += rivalWorth(b.Snakes[id].Snake, p, b.Snakes[b.own].Length)
		}
	}
	return worth
}
