package game

import "math/bits"

// A Point is a place on the board. Row 0, column 0 is the top left.
type Point struct{ Row, Col int }

// A cell numbers a place on the board, row by row.
type cell int16

const noCell cell = -1

// A grid spends one bit on a cell: whether a snake or food has taken it.
type grid struct {
	words      []uint64
	terrain    *Terrain // nil if there are no walls but round the edge
	rows, cols int16
	free       int16
	wrap       bool
}

func newGrid(rows, cols int) grid {
	n := rows * cols
	return grid{
		words: make([]uint64, (n+63)/64),
		rows:  int16(rows),
		cols:  int16(cols),
		free:  int16(n),
	}
}

func (b *grid) cellAt(p Point) cell { return cell(p.Row*int(b.cols) + p.Col) }

func (b *grid) point(c cell) Point {
	return Point{Row: int(int16(c) / b.cols), Col: int(int16(c) % b.cols)}
}

func (b *grid) holds(p Point) bool {
	return p.Row >= 0 && p.Row < int(b.rows) && p.Col >= 0 && p.Col < int(b.cols)
}

// next is Board.Next.
func (b *grid) next(p Point, d Direction) (to Point, ok bool) {
	to = p.Step(d)
	if b.wrap && !b.holds(to) {
		rows, cols := int(b.rows), int(b.cols)
		to = Point{Row: (to.Row + rows) % rows, Col: (to.Col + cols) % cols}
	}
	return to, b.isOpen(to)
}

// beside returns the cell one step from c, or noCell for a wall.
func (b *grid) beside(c cell, d Direction) cell {
	if to, ok := b.next(b.point(c), d); ok {
		return b.cellAt(to)
	}
	return noCell
}

// isOpen reports whether p is on the board, and no wall.
func (b *grid) isOpen(p Point) bool { return b.holds(p) && (b.terrain == nil || !b.terrain.Wall(p)) }

// capacity is the length of a snake that has filled the board.
func (b *grid) capacity() int {
	if b.terrain != nil {
		return len(b.terrain.fertile)
	}
	return int(b.rows * b.cols)
}

func (b *grid) isTaken(c cell) bool { return b.words[c/64]&(1<<(c%64)) != 0 }

func (b *grid) take(c cell) {
	b.words[c/64] |= 1 << (c % 64)
	b.free--
}

func (b *grid) release(c cell) {
	b.words[c/64] &^= 1 << (c % 64)
	b.free++
}

// nthFree returns free cell number n, which must be below b.free. It counts 64
// cells at a time, so the last free cell is found as quickly as any other.
func (b *grid) nthFree(n int) cell {
	for i := 0; ; i++ {
		free := ^b.words[i]
		if count := bits.OnesCount64(free); n >= count {
			n -= count
			continue
		}
		for range n {
			free &= free - 1
		}
		return cell(i*64 + bits.TrailingZeros64(free))
	}
}
