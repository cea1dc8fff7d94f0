package bot

import (
	"iter"
	"math"
	"slices"

	"netsnake/game"
)

// never is more moves than any path has.
const never = math.MaxInt32 / 2

// A maze is a copy of a whole board, in which to search.
type maze struct {
	*View
	opens []int32 // by index: the first move on which a cell can be entered
}

func newMaze(b Board, v *View) maze {
	m := maze{v, make([]int32, v.Rows*v.Cols)}
	for row := range v.Rows {
		for col := range v.Cols {
			if p := (game.Point{Row: row, Col: col}); b.Blocked(p) {
				m.opens[m.index(p)] = never
			}
		}
	}
	return m
}

// A visit is the end of a shortest path.
type visit struct {
	at    game.Point
	moves int
	from  *visit // nil at a start
}

// explore is a breadth-first search. It yields the starts, and then every cell that can be reached from them.
func (m maze) explore(starts ...game.Point) iter.Seq[*visit] {
	return func(yield func(*visit) bool) {
		opens, queue := slices.Clone(m.opens), make([]visit, 0, len(m.opens))
		for _, p := range starts {
			opens[m.index(p)] = never
			queue = append(queue, visit{at: p})
		}
		for i := 0; i < len(queue) && yield(&queue[i]); i++ {
			from := &queue[i]
			for d := range game.Directions {
				if to, ok := m.next(from.at, d); ok && int(opens[m.index(to)]) <= from.moves+1 {
					opens[m.index(to)] = never
					queue = append(queue, visit{to, from.moves + 1, from})
				}
			}
		}
	}
}

// room counts the cells that can be reached from p, and p itself.
func (m maze) room(p game.Point) (cells int) {
	for range m.explore(p) {
		cells++
	}
	return cells
}
