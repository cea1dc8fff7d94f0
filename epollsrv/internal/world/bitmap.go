package world

import (
	"iter"
	"math/bits"
	"slices"

	"netsnake/game"
)

// wordCells is how many cells of a row are read at a time.
const wordCells = 64

// A Rect is a rectangle of cells.
type Rect struct {
	Corner     game.Point // its top left
	Rows, Cols int
}

// Middle returns the cell in the middle of r.
func (r Rect) Middle() game.Point {
	return game.Point{Row: r.Corner.Row + r.Rows/2, Col: r.Corner.Col + r.Cols/2}
}

// Holds reports whether p is in r.
func (r Rect) Holds(p game.Point) bool {
	return p.Row >= r.Corner.Row && p.Row < r.Corner.Row+r.Rows && p.Col >= r.Corner.Col && p.Col < r.Corner.Col+r.Cols
}

// A Bitmap is a set of the cells of a Rect. The zero value is empty.
type Bitmap struct {
	Rect
	Words []uint64 // row by row; the lowest bit is the leftmost cell
	Count int
}

// stride returns how many words a row of r takes.
func (r Rect) stride() int { return (r.Cols + wordCells - 1) / wordCells }

// CopyFrom makes b the part of from that lies in r. It reuses b's memory, and appends
// to changed the cells of r that have thereby come or gone, in reading order.
func (b *Bitmap) CopyFrom(from *Bitmap, r Rect, changed []game.Point) []game.Point {
	const usualWords = 64 // so many stay on the stack
	old := b.read(make([]uint64, 0, usualWords), r)
	b.Rect, b.Words = r, from.read(b.Words, r)
	count, stride := 0, b.stride()
	for i, word := range b.Words {
		count += bits.OnesCount64(word)
		for diff := word ^ old[i]; diff != 0; diff &= diff - 1 {
			col := i%stride*wordCells + bits.TrailingZeros64(diff)
			changed = append(changed, game.Point{Row: r.Corner.Row + i/stride, Col: r.Corner.Col + col})
		}
	}
	b.Count = count
	return changed
}

// read returns the Words of the part of b that lies in r, in the memory of a buffer. r may reach outside b.
func (b *Bitmap) read(buffer []uint64, r Rect) []uint64 {
	from, to := b.stride(), r.stride()
	words := slices.Grow(buffer[:0], r.Rows*to)[:r.Rows*to]
	clear(words)
	down := r.Corner.Row - b.Corner.Row
	first, end := max(-down, 0), min(b.Rows-down, r.Rows) // the rows of r that b has
	for strip := range to {
		// Each word of a strip comes from the same two places in its row of b.
		col := r.Corner.Col - b.Corner.Col + strip*wordCells
		i, shift := col>>6, uint(col)%wordCells // this rounds down, where / would not
		mask := uint64(1)<<min(r.Cols-strip*wordCells, wordCells) - 1
		for row := first; row < end && i >= 0 && i < from; row++ {
			words[row*to+strip] = b.Words[(row+down)*from+i] >> shift & mask
		}
		for row := first; row < end && i+1 >= 0 && i+1 < from; row++ {
			words[row*to+strip] |= b.Words[(row+down)*from+i+1] << (wordCells - shift) & mask
		}
	}
	return words
}

// words yields the first cell of each run of wordCells in r, and a mask of the cells of that run that are in r.
func (r Rect) words() iter.Seq2[game.Point, uint64] {
	return func(yield func(game.Point, uint64) bool) {
		for row := range r.Rows {
			for col := 0; col < r.Cols; col += wordCells {
				if !yield(game.Point{Row: r.Corner.Row + row, Col: r.Corner.Col + col}, 1<<min(r.Cols-col, wordCells)-1) {
					return
				}
			}
		}
	}
}

// word returns the cells from p rightwards. p may lie outside b.
func (b *Bitmap) word(p game.Point) (word uint64) {
	row, col, stride := p.Row-b.Corner.Row, p.Col-b.Corner.Col, b.stride()
	if row < 0 || row >= b.Rows {
		return 0
	}
	i, shift := col>>6, col&(wordCells-1) // these round down, where / and % would not
	if i >= 0 && i < stride {
		word = b.Words[row*stride+i] >> shift
	}
	if i+1 >= 0 && i+1 < stride {
		word |= b.Words[row*stride+i+1] << (wordCells - shift)
	}
	return word
}

// Has reports whether p, which may be any point, is in the set.
func (b *Bitmap) Has(p game.Point) bool {
	row, col := uint(p.Row-b.Corner.Row), uint(p.Col-b.Corner.Col)
	return row < uint(b.Rows) && col < uint(b.Cols) && b.Words[row*uint(b.stride())+col/wordCells]>>(col%wordCells)&1 != 0
}

// put adds or removes a cell of a Bitmap whose corner is the world's.
func (b *Bitmap) put(p game.Point, there bool) {
	word, bit := &b.Words[p.Row*b.stride()+p.Col/wordCells], uint64(1)<<(p.Col%wordCells)
	switch was := *word&bit != 0; {
	case there && !was:
		*word, b.Count = *word|bit, b.Count+1
	case was && !there:
		*word, b.Count = *word&^bit, b.Count-1
	}
}

// In yields the cells of the set that lie in r, in reading order.
func (b *Bitmap) In(r Rect) iter.Seq[game.Point] {
	return func(yield func(game.Point) bool) {
		for p, mask := range r.words() {
			for word := b.word(p) & mask; word != 0; word &= word - 1 {
				if !yield(game.Point{Row: p.Row, Col: p.Col + bits.TrailingZeros64(word)}) {
					return
				}
			}
		}
	}
}

func (b *Bitmap) emptyIn(r Rect) bool {
	for range b.In(r) {
		return false
	}
	return true
}
