package game

import "math/bits"

// A Point is a place on the board. Row 0, column 0 is the top left.
type Point struct{ Row, Col int }

// A cell numbers a place on the board, row by row.
type cell int16

const noCell cell = -1

// A board spends three bits on a cell: whether a snake or food has taken it,
// and which way the body runs from there towards the head. A snake is then just
// its two ends, so neither its memory nor its move grows with its length.
type board struct {
	words      []uint64 // the taken bits from the front, and the links from the back
	rows, cols int16
	free       int16
	wrap       bool
}

func newBoard(rows, cols int) board {
	n := rows * cols
	return board{
		words: make([]uint64, (n+63)/64+(n+31)/32),
		rows:  int16(rows),
		cols:  int16(cols),
		free:  int16(n),
	}
}

func (b *board) cellAt(p Point) cell { return cell(p.Row*int(b.cols) + p.Col) }

func (b *board) point(c cell) Point {
	return Point{Row: int(int16(c) / b.cols), Col: int(int16(c) % b.cols)}
}

func (b *board) holds(p Point) bool {
	return p.Row >= 0 && p.Row < int(b.rows) && p.Col >= 0 && p.Col < int(b.cols)
}

// beside returns the cell one step from c, or noCell for a wall.
func (b *board) beside(c cell, d Direction) cell {
	p, rows, cols := b.point(c).Step(d), int(b.rows), int(b.cols)
	switch {
	case b.holds(p):
		return b.cellAt(p)
	case b.wrap:
		return b.cellAt(Point{Row: (p.Row + rows) % rows, Col: (p.Col + cols) % cols})
	}
	return noCell
}

func (b *board) isTaken(c cell) bool { return b.words[c/64]&(1<<(c%64)) != 0 }

func (b *board) take(c cell) {
	b.words[c/64] |= 1 << (c % 64)
	b.free--
}

func (b *board) release(c cell) {
	b.words[c/64] &^= 1 << (c % 64)
	b.free++
}

// link records that the body runs from c in direction d.
func (b *board) link(c cell, d Direction) {
	word, shift := b.linkAt(c)
	*word = *word&^(3<<shift) | uint64(d)<<shift
}

// follow returns the next cell of the body at c, towards its head.
func (b *board) follow(c cell) cell { return b.beside(c, b.linkFrom(c)) }

// linkFrom returns the direction in which the body runs from c.
func (b *board) linkFrom(c cell) Direction {
	word, shift := b.linkAt(c)
	return Direction(*word >> shift & 3)
}

func (b *board) linkAt(c cell) (word *uint64, shift cell) {
	return &b.words[len(b.words)-1-int(c/32)], c % 32 * 2
}

// nthFree returns free cell number n, which must be below b.free. It counts 64
// cells at a time, so the last free cell is found as quickly as any other.
func (b *board) nthFree(n int) cell {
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
