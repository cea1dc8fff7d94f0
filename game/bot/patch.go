package bot

import (
	"math/bits"

	"netsnake/game"
)

const (
	patchRadius = 10
	patchSide   = 2*patchRadius + 1
)

// patchMiddle is where the snake's head is.
var patchMiddle = game.Point{Row: patchRadius, Col: patchRadius}

// A patch is a set of the cells round the snake's head, with a bit for each, so that a search takes a row at a time.
type patch [patchSide]uint32

// freeCells returns those that are not blocked.
func (v *View) freeCells(b Board) (free patch) {
	for row := range patchSide {
		for col := range patchSide {
			if !b.Blocked(v.wrap(game.Point{Row: v.Own.Head.Row + row - patchRadius, Col: v.Own.Head.Col + col - patchRadius})) {
				free[row] |= 1 << col
			}
		}
	}
	return free
}

// inPatch returns where a cell of the board is in a patch, which may be outside it. Edges that wrap are crossed if that is shorter.
func (v *View) inPatch(p game.Point) game.Point {
	middle := game.Point{Row: v.Rows / 2, Col: v.Cols / 2}
	p = v.wrap(game.Point{Row: p.Row - v.Own.Head.Row + middle.Row, Col: p.Col - v.Own.Head.Col + middle.Col})
	return game.Point{Row: p.Row - middle.Row + patchRadius, Col: p.Col - middle.Col + patchRadius}
}

func patchHolds(p game.Point) bool { return min(p.Row, p.Col) >= 0 && max(p.Row, p.Col) < patchSide }

func (s *patch) add(p game.Point) {
	if patchHolds(p) {
		s[p.Row] |= 1 << p.Col
	}
}

// take removes p, and reports whether it was there.
func (s *patch) take(p game.Point) bool {
	if !patchHolds(p) || s[p.Row]&(1<<p.Col) == 0 {
		return false
	}
	s[p.Row] &^= 1 << p.Col
	return true
}

// spread is one step of a breadth-first search. It replaces s with the free cells beside it, takes those out of free, and counts them.
func (s *patch) spread(free *patch) (count int) {
	var above uint32
	for row, cells := range s {
		beside := above | cells<<1 | cells>>1
		if row+1 < patchSide {
			beside |= s[row+1]
		}
		s[row], above = beside&free[row], cells
		free[row] &^= s[row]
		count += bits.OnesCount32(s[row])
	}
	return count
}

// territory counts, up to a limit, the free cells that a head reaches no later than its rivals, who have a start of so many moves.
func (s patch) territory(head game.Point, rivals patch, start, limit int) (count int) {
	var own patch
	own.add(head)
	for range start {
		rivals.spread(&s)
	}
	for count < limit {
		gained := own.spread(&s)
		if gained == 0 {
			return count
		}
		count += gained
		rivals.spread(&s)
	}
	return limit
}

// allowsDash reports whether the free cells have a way on for so many ticks of a dash.
func (s patch) allowsDash(from game.Point, ticks int) bool {
	if ticks <= 0 {
		return true
	}
	for d := range game.Directions {
		free, to := s, from.Step(d).Step(d)
		if free.take(from.Step(d)) && free.take(to) && free.allowsDash(to, ticks-1) {
			return true
		}
	}
	return false
}
