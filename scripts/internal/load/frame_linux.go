package load

import (
	"bytes"
	"encoding/binary"
	"errors"
	"time"

	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/wire"
)

const wordSize = 4

// blank lets scan skip empty cells, which are most of a map, 32 at a time.
var blank [32 * wordSize]byte

// A frame is a bot.Board that is read in place, because wire.Decoder would make 150 MB of garbage a second.
type frame struct {
	dialect *wire.Dialect
	cells   []byte
	head    game.Point
	delay   time.Duration
	score   int32
	solids  int
	ate     bool
}

// noHead is the head of a snake that has yet to spawn.
var noHead = game.Point{Row: -1, Col: -1}

func parseFrame(d *wire.Dialect, body []byte) frame {
	cells, trailer := body[:d.Rows*d.Cols*wordSize], body[d.Rows*d.Cols*wordSize:]
	f := frame{dialect: d, cells: cells, score: word(trailer[8:]), ate: trailer[16] != 0}
	f.head.Row, f.head.Col = d.Orient(int(word(trailer)), int(word(trailer[4:])))
	f.delay = time.Duration(word(trailer[12:])) * time.Millisecond
	return f
}

// cell is not ok for a point off the map.
func (f *frame) cell(p game.Point) (value int32, ok bool) {
	x, y := f.dialect.Orient(p.Row, p.Col)
	if x < 0 || x >= f.dialect.Rows || y < 0 || y >= f.dialect.Cols {
		return 0, false
	}
	return word(f.cells[(x*f.dialect.Cols+y)*wordSize:]), true
}

func (f *frame) Blocked(p game.Point) bool {
	value, ok := f.cell(p)
	return !ok || wire.IsSolid(value)
}

// scan counts the solid cells, and gives v the food and the rivals' heads.
func (f *frame) scan(v *bot.View) {
	v.Food, v.Rivals = v.Food[:0], v.Rivals[:0]
	for start := 0; start < len(f.cells); start += len(blank) {
		chunk := f.cells[start:min(start+len(blank), len(f.cells))]
		if bytes.Equal(chunk, blank[:len(chunk)]) {
			continue
		}
		for i := 0; i < len(chunk); i += wordSize {
			switch value := word(chunk[i:]); value {
			case wire.Empty:
			case wire.Food:
				v.Food = append(v.Food, f.point(start+i))
			default:
				f.solids++
				if isHead := (value-wire.SnakeCell(0))%2 == 1; isHead && f.point(start+i) != f.head {
					v.Rivals = append(v.Rivals, game.Snake{Head: f.point(start + i)})
				}
			}
		}
	}
}

// point returns the cell that is at an offset in the map.
func (f *frame) point(offset int) (p game.Point) {
	p.Row, p.Col = f.dialect.Orient(offset/wordSize/f.dialect.Cols, offset/wordSize%f.dialect.Cols)
	return p
}

// check looks at a frame by itself.
func (f *frame) check(foods int, arena bool) error {
	head, onMap := f.cell(f.head)
	switch hasSnake := !arena || f.head != noHead; {
	case hasSnake && (!onMap || !wire.IsSolid(head)):
		return errors.New("a frame's head is not on a snake")
	case !arena && foods != 1:
		return errors.New("a frame does not show one food")
	case arena && foods != 3:
		return errors.New("a frame does not show three foods")
	case f.delay <= 0:
		return errors.New("a frame has no delay")
	}
	return nil
}

// checkAfter sets a frame against the one before. In an arena the rivals change the count of solid cells too.
func (f *frame) checkAfter(last *frame, arena bool) error {
	wrongLength := f.solids < last.solids || f.ate != (f.solids > last.solids)
	if f.score < last.score || f.ate != (f.score > last.score) || wrongLength && !arena {
		return errors.New("a frame's score, length and ate flag disagree")
	}
	return nil
}

func word(b []byte) int32 { return int32(binary.LittleEndian.Uint32(b)) }
