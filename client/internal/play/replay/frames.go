package replay

import (
	"cmp"
	"encoding/binary"
	"slices"

	"netsnake/wire"
)

// maxCells is the size of the largest map that any dialect has.
const maxCells = wire.MaxSide * wire.MaxSide

// A frameCoder writes or reads frames as their differences from the frame before.
//
// A changed cell's index is counted from that of the last cell which was given the same value.
// A head or a tail goes one cell at a time, so most moves make the same few bytes, which compress well.
type frameCoder struct {
	last      wire.Frame
	lastIndex [32]int32 // by a value's low five bits
}

func (c *frameCoder) lastIndexOf(value int32) *int32 { return &c.lastIndex[value&31] }

// words returns the fields that follow a frame's map.
func words(f *wire.Frame) [4]*int32 { return [...]*int32{&f.HeadX, &f.HeadY, &f.Score, &f.Delay} }

// resize starts from an empty map if the size has changed.
func (c *frameCoder) resize(cells int) {
	if cells != len(c.last.Cells) {
		c.last.Cells = make([]int32, cells)
	}
}

// encode keeps f.Cells, which must not change afterwards.
func (c *frameCoder) encode(f wire.Frame) (b []byte) {
	put := func(n int32) { b = binary.AppendVarint(b, int64(n)) }
	put(int32(len(f.Cells) - len(c.last.Cells)))
	c.resize(len(f.Cells))
	for i, word := range words(&f) {
		put(*word - *words(&c.last)[i])
	}
	if f.Ate {
		put(1)
	} else {
		put(0)
	}

	var changed []int32
	for i, value := range f.Cells {
		if value != c.last.Cells[i] {
			changed = append(changed, int32(i))
		}
	}
	slices.SortStableFunc(changed, func(i, j int32) int { return cmp.Compare(f.Cells[i], f.Cells[j]) })
	for _, i := range changed {
		from := c.lastIndexOf(f.Cells[i])
		put(f.Cells[i])
		put(i - *from)
		*from = i
	}
	c.last = f
	return b
}

// decode returns a frame that is the caller's to keep, though not to change.
func (c *frameCoder) decode(b []byte) (f wire.Frame, ok bool) {
	ok = true
	next := func() int32 {
		n, size := binary.Varint(b)
		b, ok = b[max(size, 0):], ok && size > 0
		return int32(n)
	}
	cells := int32(len(c.last.Cells)) + next()
	if cells <= 0 || cells > maxCells {
		return f, false
	}
	c.resize(int(cells))
	f = c.last
	f.Cells = slices.Clone(f.Cells)
	for _, word := range words(&f) {
		*word += next()
	}
	f.Ate = next() != 0

	for ok && len(b) > 0 {
		value := next()
		i := c.lastIndexOf(value)
		*i += next()
		if *i < 0 || *i >= cells {
			return f, false
		}
		f.Cells[*i] = value
	}
	c.last = f
	return f, ok
}
