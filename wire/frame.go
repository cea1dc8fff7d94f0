package wire

import "slices"

// trailerSize counts the bytes after the map: four words, the ate flag, and
// the three bytes with which a C compiler pads it.
const trailerSize = 5 * wordSize

// A Frame is the state of a game after one tick.
type Frame struct {
	// Cells is C's map[ROW][COL]: the cell (x, y) is Cells[x*COL+y]. A frame
	// does not say what ROW and COL are.
	Cells []int32

	// HeadX is the head's first index, below ROW, and HeadY its second, below COL.
	// Both are -1 for a spectator, and for a greeted player with no place yet.
	HeadX, HeadY int32

	Score int32
	Delay int32 // milliseconds until the next frame
	Ate   bool  // the snake has eaten since the previous frame
}

func frameLength(cells int) int { return cells*wordSize + trailerSize }

// Append appends f to b as it goes on the wire, length word first.
func (f *Frame) Append(b []byte) []byte {
	length := frameLength(len(f.Cells))
	b = AppendWord(slices.Grow(b, wordSize+length), int32(length))
	b = appendWords(b, f.Cells)

	var ate int32
	if f.Ate {
		ate = 1
	}
	for _, word := range [...]int32{f.HeadX, f.HeadY, f.Score, f.Delay, ate} {
		b = AppendWord(b, word)
	}
	return b
}

// parseFrame reads the bytes that follow a valid length word.
func parseFrame(b []byte) Frame {
	cells := make([]int32, (len(b)-trailerSize)/wordSize)
	for i := range cells {
		cells[i] = wordAt(b[i*wordSize:])
	}
	trailer := b[len(b)-trailerSize:]
	return Frame{
		Cells: cells,
		HeadX: wordAt(trailer),
		HeadY: wordAt(trailer[4:]),
		Score: wordAt(trailer[8:]),
		Delay: wordAt(trailer[12:]),
		Ate:   trailer[16] != 0, // the original leaves the padding uninitialised
	}
}
