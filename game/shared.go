package game

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// ArenaSnakes is how many snakes an arena has room for.
const ArenaSnakes = 6

const (
	arenaFoods = 3

	// laneLength is how many cells in a row a new snake needs in all.
	laneLength = StartLength + runway

	// spawnTries bounds the cost of a Spawn, whatever the board's size.
	spawnTries = 16
)

// NewDuel starts a game of two snakes and one food. Snake 0 heads right, above
// the middle. Snake 1 lies where a half-turn of the board would put snake 0.
// On a Terrain they lie as near to its start, and to that half-turn, as the walls allow.
// It fails as [New] does, and on a board of under 8 columns.
func NewDuel(c Config, seed uint64) (*Game, error) {
	g, err := newShared(c, seed, 2, 1, MinSide)
	if err != nil {
		return nil, err
	}
	first := lane{Point{Row: (c.Rows - 1) / 3, Col: (c.Cols - laneLength) / 6}, Right}
	second := lane{Point{Row: c.Rows - 1 - first.tail.Row, Col: c.Cols - 1 - first.tail.Col}, Left}
	if c.Terrain != nil {
		first, second, _ = c.Terrain.duelLanes()
	}
	g.place(0, first.tail, first.heading)
	g.place(1, second.tail, second.heading)
	g.placeFood()
	return g, nil
}

// NewArena starts a game of three foods. Its snakes are [Absent] until they [Game.Spawn].
// It fails as [New] does, and on a board of under 8 rows or columns.
func NewArena(c Config, seed uint64) (*Game, error) {
	const minRows = ArenaSnakes + 2 // one for each snake, since none starts beside a wall
	g, err := newShared(c, seed, ArenaSnakes, arenaFoods, minRows)
	if err == nil {
		g.placeFood()
	}
	return g, err
}

func newShared(c Config, seed uint64, snakes, foods, minRows int) (*Game, error) {
	if err := c.settle(); err != nil {
		return nil, err
	}
	if c.Rows < minRows || c.Cols < laneLength {
		return nil, fmt.Errorf("%d snakes need a board of %dx%d to start, and have %dx%d", snakes, minRows, laneLength, c.Rows, c.Cols)
	}
	if c.Terrain != nil {
		if _, _, ok := c.Terrain.duelLanes(); !ok {
			return nil, fmt.Errorf("%d snakes need two rows with %d free cells side by side to start", snakes, laneLength)
		}
	}
	g := new(Game)
	g.start(c, seed, make([]SnakeState, snakes), make([]cell, foods))
	g.hasGrace = true
	return g, nil
}

// Spawn puts a new snake in the place of snake k, heading left or right, with 5
// clear cells ahead and out of the others' way. It reports false if snake k is
// still on the board, or if it found no room: try again on the next tick.
func (g *Game) Spawn(k int) bool {
	rows, cols := int(g.grid.rows), int(g.grid.cols)
	if g.onBoard(&g.snakes[k]) || cols < laneLength || g.replica {
		return false
	}
	random := rand.New(&g.random)
	best, bestHeading, widest := Point{}, Right, -1
	for range spawnTries {
		tail, heading := Point{Row: 1 + random.IntN(rows-2), Col: random.IntN((cols-laneLength)/2 + 1)}, Right
		if random.IntN(2) == 1 {
			tail.Col, heading = cols-1-tail.Col, Left
		}
		if t := g.grid.terrain; t != nil && len(t.lanes) > 0 {
			l := t.lanes[random.IntN(len(t.lanes))]
			tail, heading = l.tail, l.heading
		}
		if clearance := g.clearance(tail, heading); clearance > widest {
			best, bestHeading, widest = tail, heading, clearance
		}
	}
	if widest >= 0 {
		g.place(k, best, bestHeading)
		g.record(Event{Kind: EventSpawn, Snake: k, At: best, Heading: bestHeading})
	}
	return widest >= 0
}

// clearance returns the distance from the cells that a new snake would need to the
// nearest head, or -1 if they are taken or in another snake's path.
func (g *Game) clearance(p Point, heading Direction) int {
	nearest := math.MaxInt
	for i := range laneLength {
		if g.Blocked(p) || i < StartLength && g.grid.isTaken(g.grid.cellAt(p)) {
			return -1
		}
		for s := range g.playing() {
			ahead := s.head.point()
			nearest = min(nearest, ahead.Distance(p))
			if i < StartLength && nearest <= 1 { // that head may have a turn queued
				return -1
			}
			for range runway {
				ahead = ahead.Step(s.heading)
				if ahead == p {
					return -1
				}
			}
		}
		p = p.Step(heading)
	}
	return nearest
}

// Freeze is [SnakeState.Freeze] for snake k.
func (g *Game) Freeze(k, ticks int) {
	s := &g.snakes[k]
	s.Freeze(ticks)
	g.record(Event{Kind: EventFreeze, Snake: k, Ticks: int(s.frozen - 1)})
}

// Remove takes snake k off the board and makes it [Absent], if it is still playing.
func (g *Game) Remove(k int) {
	if g.snakes[k].Remove(g.board()) {
		g.record(Event{Kind: EventRemove, Snake: k})
	}
}

// onBoard is false for a crashed snake, unless it is alone in its game.
func (g *Game) onBoard(s *SnakeState) bool {
	return s.fate == Playing || s.fate == Won || len(g.snakes) == 1 && s.fate != Absent
}
