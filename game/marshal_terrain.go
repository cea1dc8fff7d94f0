package game

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"math"
)

// Digest identifies the size, the walls and the start, in 16 hexadecimal digits. Scores
// are stored under it, so it must be the same in every release.
func (t *Terrain) Digest() string {
	rows, cols := t.Size()
	sum := sha256.Sum256(t.append(appendNumbers(nil, int64(rows), int64(cols))))
	return hex.EncodeToString(sum[:8])
}

// append appends the start, and then a bit for each cell.
func (t *Terrain) append(b []byte) []byte {
	b = appendNumbers(b, int64(t.start))
	for i := range (int(t.walls.rows)*int(t.walls.cols) + 7) / 8 {
		b = append(b, byte(t.walls.words[i/8]>>(i%8*8)))
	}
	return b
}

// terrain returns nil after a failure.
func (r *reader) terrain(rows, cols int) *Terrain {
	start, size := r.number("start", 0, rows*cols-1), (rows*cols+7)/8
	if len(r.data) < size {
		r.fail(errors.New("its walls are cut short"))
		return nil
	}
	walls := r.data[:size]
	isWall := func(p Point) bool {
		c := p.Row*cols + p.Col
		return walls[c/8]>>(c%8)&1 != 0
	}
	t, err := NewTerrain(rows, cols, isWall, Point{Row: start / cols, Col: start % cols})
	r.data = r.data[size:]
	r.fail(err)
	return t
}

func (r *reader) quest(b *grid) *quest {
	cells := int(b.rows * b.cols)
	q := &quest{
		goal: r.number("goal", 0, cells), hasBonuses: r.number("bonus flag", 0, 1) == 1, collected: r.number("number of bonuses", 0, cells),
		bonus: cell(r.number("bonus", 0, cells)) + noCell,
	}
	least, most := 0, 0
	if q.bonus != noCell {
		least, most = 1, math.MaxInt16
		r.take(b, q.bonus)
	}
	q.bonusTicks = r.number("bonus's time", least, most)
	return q
}
