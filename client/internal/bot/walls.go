package bot

import (
	"cmp"
	"math"
	"slices"

	"netsnake/client/internal/model"
	"netsnake/game"
)

// SteerRoundWalls returns the way to go on a level, where there may be no tour and open edges may wrap
// round. It takes the shortest way to food if the snake could follow its tail from there, and
// otherwise follows its tail now. The count of moves varies its way, so that it does not circle for ever.
func SteerRoundWalls(b model.Board, s model.Snake, moves int) game.Direction {
	if b.At(s.Head) != model.Head {
		return s.Heading
	}
	m := newMaze(b, s)
	m.avoidHeadOns()
	for _, target := range [...]model.Tile{model.Bonus, model.Food} {
		if !slices.Contains(b.Tiles, target) {
			continue
		}
		path := m.search(m.body, func(cell int) bool { return b.Tiles[cell] == target })
		if path != nil && m.isSafe(m.follow(path)) {
			return m.direction(path[0])
		}
	}
	best, most := s.Heading, -1
	for i := range 4 {
		d := game.Direction((i + moves) % 4)
		to := m.neighbour(b.Index(s.Head), d)
		if m.solid[to] || slices.Contains(m.body[1:], to) {
			continue
		}
		value := reachable(b, b.Point(to))
		if way := m.wayToTail(m.follow([]int{to})); way != nil {
			value = len(b.Tiles) + min(len(way), moves%len(m.body)+1)
		}
		if value > most {
			best, most = d, value
		}
	}
	return best
}

// A maze is a board whose cells go by their index.
type maze struct {
	board model.Board
	solid []bool // walls and rivals
	body  []int  // the player's snake, from its tail to its head
}

func newMaze(b model.Board, s model.Snake) *maze {
	m := &maze{board: b, solid: make([]bool, len(b.Tiles)), body: make([]int, 0, s.Length)}
	for cell, tile := range b.Tiles {
		m.solid[cell] = tile >= model.Rival && tile <= model.Wall
		if tile == model.Body {
			m.body = append(m.body, cell)
		}
	}
	slices.SortStableFunc(m.body, func(x, y int) int { return cmp.Compare(b.Order[x], b.Order[y]) })
	m.body = append(m.body, b.Index(s.Head))
	return m
}

// avoidHeadOns shuts the next cells that a rival could enter too, unless there are no others.
func (m *maze) avoidHeadOns() {
	var contested []int
	hasOther := false
	for d := game.Up; d <= game.Right; d++ {
		to := m.neighbour(m.body[len(m.body)-1], d)
		isNear := func(from game.Direction) bool { return m.board.Tiles[m.neighbour(to, from)] == model.RivalHead }
		switch {
		case !m.board.Free(m.board.Point(to)):
		case isNear(game.Up) || isNear(game.Left) || isNear(game.Down) || isNear(game.Right):
			contested = append(contested, to)
		default:
			hasOther = true
		}
	}
	for _, cell := range contested {
		m.solid[cell] = hasOther
	}
}

// neighbour returns the cell itself where there is no way off the edge.
func (m *maze) neighbour(cell int, d game.Direction) int {
	if to := m.board.Next(m.board.Point(cell), d); m.board.Holds(to) {
		return m.board.Index(to)
	}
	return cell
}

func (m *maze) direction(to int) (d game.Direction) {
	for m.neighbour(m.body[len(m.body)-1], d) != to {
		d++
	}
	return d
}

// follow returns the body as it would lie at the end of a path.
func (m *maze) follow(path []int) []int {
	length := len(m.body)
	for _, cell := range path {
		if m.board.Tiles[cell] == model.Food {
			length++
		}
	}
	trail := slices.Concat(m.body, path)
	return trail[len(trail)-length:]
}

// isSafe reports whether a body can follow its tail, or has room to wait until it can.
func (m *maze) isSafe(body []int) bool {
	room := 0
	return m.wayToTail(body) != nil || m.search(body, func(int) bool { room++; return room > 3*len(body) }) != nil
}

// wayToTail returns a path to a cell that the body will have left by then. From there it can go round for ever.
func (m *maze) wayToTail(body []int) []int {
	inBody := make([]bool, len(m.solid))
	for _, cell := range body {
		inBody[cell] = true
	}
	return m.search(body, func(cell int) bool { return inBody[cell] })
}

// search returns the shortest path from a body's head to a goal, or nil. It is a breadth-first search in which
// each cell of the body opens a move after the tail has left it, which allows for one meal on the way.
func (m *maze) search(body []int, isGoal func(cell int) bool) []int {
	opens, steps, from := make([]int32, len(m.solid)), make([]int32, len(m.solid)), make([]int32, len(m.solid))
	for i, cell := range body {
		opens[cell] = int32(i) + 2
	}
	head := body[len(body)-1]
	opens[head] = math.MaxInt32
	for queue := []int{head}; len(queue) > 0; queue = queue[1:] {
		for d := game.Up; d <= game.Right; d++ {
			at, to := queue[0], m.neighbour(queue[0], d)
			if m.solid[to] || steps[to] > 0 || steps[at]+1 < opens[to] {
				continue
			}
			steps[to], from[to] = steps[at]+1, int32(at)
			if isGoal(to) {
				path := make([]int, steps[to])
				for i := len(path) - 1; i >= 0; i, to = i-1, int(from[to]) {
					path[i] = to
				}
				return path
			}
			queue = append(queue, to)
		}
	}
	return nil
}
