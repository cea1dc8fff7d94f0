package load

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

const wordSize = 4

// blank lets countCells skip empty cells, which are most of a map, 32 at a time.
var blank [32 * wordSize]byte

// A frameInfo is what a player needs from one frame.
type frameInfo struct {
	head    game.Point
	delay   time.Duration
	score   int32
	solids  int
	spawned bool    // our snake is on the board
	free    [4]bool // by direction: the cell next to the head is free
	ate     bool
}

// parseFrame parses and validates one frame. It reads in place, because
// wire.Decoder would make 150 MB of garbage a second.
func parseFrame(d *wire.Dialect, frame []byte, arena bool) (s frameInfo, err error) {
	cells, trailer := frame[:d.Rows*d.Cols*wordSize], frame[d.Rows*d.Cols*wordSize:]
	x, y := int(word(trailer)), int(word(trailer[4:]))
	s.head.Row, s.head.Col = d.Orient(x, y)
	s.score, s.delay, s.ate = word(trailer[8:]), time.Duration(word(trailer[12:]))*time.Millisecond, trailer[16] != 0

	var foods int
	if arena {
		foods = bytes.Count(cells, []byte{wire.Food}) // no snake's value has that byte
	} else {
		foods, s.solids = countCells(cells)
	}
	holds := func(p game.Point, solid bool) bool {
		x, y := d.Orient(p.Row, p.Col)
		return x >= 0 && x < d.Rows && y >= 0 && y < d.Cols && wire.IsSolid(word(cells[(x*d.Cols+y)*wordSize:])) == solid
	}
	for way := range game.Direction(len(s.free)) {
		s.free[way] = arena && holds(s.head.Step(way), false)
	}
	s.spawned = x != -1 || y != -1
	switch {
	case (s.spawned || !arena) && !holds(s.head, true):
		return s, errors.New("a frame's head is not on a snake")
	case !arena && foods != 1:
		return s, errors.New("a frame does not show one food")
	case arena && foods != 3:
		return s, errors.New("a frame does not show three foods")
	case s.delay <= 0:
		return s, errors.New("a frame has no delay")
	}
	return s, nil
}

func countCells(cells []byte) (foods, solids int) {
	for chunk := range slices.Chunk(cells, len(blank)) {
		if bytes.Equal(chunk, blank[:len(chunk)]) {
			continue
		}
		for ; len(chunk) > 0; chunk = chunk[wordSize:] {
			if cell := word(chunk); cell == wire.Food {
				foods++
			} else if cell != wire.Empty {
				solids++
			}
		}
	}
	return foods, solids
}

func word(b []byte) int32 { return int32(binary.LittleEndian.Uint32(b)) }
