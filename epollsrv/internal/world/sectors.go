package world

import (
	"iter"
	"math"
	"slices"

	"netsnake/game"
	"netsnake/wire/live"
)

// sectorSide is that of the squares by which snakes are found. A player's window touches about seven.
const sectorSide = 32

// usualListings is how many snakes a sector has room for beside its neighbours in memory. One with more moves away.
const usualListings = 19

// A Sighting is all that most of those who see a snake need of it. It is made once a tick for all of them, and is small,
// since finding a window's snakes is mostly waiting for memory.
type Sighting struct {
	Life   uint32
	Move   live.Move
	Dashes bool // or has just done so

	bounds box // the least that holds the snake
}

// A box is a Rect in a quarter of the memory, by its first and last cells. Its methods do not
// branch, since the processor could not guess which of a window's neighbours are in it.
type box struct{ top, left, bottom, right int16 }

func boxOf(r Rect) box {
	return box{int16(r.Corner.Row), int16(r.Corner.Col), int16(r.Corner.Row + r.Rows - 1), int16(r.Corner.Col + r.Cols - 1)}
}

func (b box) overlaps(other box) bool {
	return (other.bottom-b.top)|(b.bottom-other.top)|(other.right-b.left)|(b.right-other.left) >= 0
}

// exceeds reports whether b sticks out of another box both in its rows and in its columns.
func (b box) exceeds(other box) bool {
	rows := (b.top - other.top) | (other.bottom - b.bottom)
	cols := (b.left - other.left) | (other.right - b.right)
	return rows&cols < 0
}

// sectors lists each snake on the board in every sector that its bounds touch.
type sectors struct {
	lists  [][]listing // row by row
	across int
}

type listing struct {
	bounds box
	id     uint16
}

func (s *sectors) index(row, col int16) int {
	return int(uint16(row)/sectorSide)*s.across + int(uint16(col)/sectorSide)
}

// under yields the indexes of the sectors that a box on the board touches.
func (s *sectors) under(b box) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := b.top - b.top%sectorSide; row <= b.bottom; row += sectorSide {
			for i := s.index(row, b.left); i <= s.index(row, b.right); i++ {
				if !yield(i) {
					return
				}
			}
		}
	}
}

// listAll makes the sectors afresh, from the sightings.
func (w *World) listAll() {
	s := &w.sectors
	s.across = w.Cols/sectorSide + 1
	if count := (w.Rows/sectorSide + 1) * s.across; count != len(s.lists) {
		s.lists = slices.Collect(slices.Chunk(make([]listing, count*usualListings), usualListings))
	}
	for i := range s.lists {
		s.lists[i] = s.lists[i][:0]
	}
	for id := range w.sightings {
		if w.sightings[id].Life != 0 {
			w.list(id)
		}
	}
}

func (w *World) list(id int) {
	bounds := w.sightings[id].bounds
	for i := range w.sectors.under(bounds) {
		w.sectors.lists[i] = append(w.sectors.lists[i], listing{bounds, uint16(id)})
	}
}

func (w *World) unlist(id int) {
	for i := range w.sectors.under(w.sightings[id].bounds) {
		w.sectors.lists[i] = slices.DeleteFunc(w.sectors.lists[i], func(l listing) bool { return int(l.id) == id })
	}
}

// sight brings a Sighting up to date with its Entry.
func (w *World) sight(id int) {
	w.sightings[id] = Sighting{}
	if e := w.Alive(id); e != nil {
		w.sightings[id] = Sighting{Life: e.Life, Move: live.Move{Action: e.Action, Heading: e.Heading}, Dashes: e.Dash >= game.DashRest, bounds: w.bounds(id)}
	}
}

func (w *World) bounds(id int) box {
	b := box{top: math.MaxInt16, left: math.MaxInt16}
	for p := range w.states[id].Body(&w.Cells) {
		row, col := int16(p.Row), int16(p.Col)
		b = box{min(b.top, row), min(b.left, col), max(b.bottom, row), max(b.right, col)}
	}
	return b
}

// Sighting returns that of a snake, which is zero while it is off the board.
func (w *World) Sighting(id uint16) *Sighting { return &w.sightings[id] }

// AppendSnakesIn appends the IDs of the snakes that touch a part of the board, in order.
func (w *World) AppendSnakesIn(ids []uint16, r Rect) []uint16 {
	var near idSet
	window := boxOf(r)
	for i := range w.sectors.under(window) {
		for _, l := range w.sectors.lists[i] {
			near.addIf(l.bounds.overlaps(window), l.id)
		}
	}
	for id := range near.all() {
		// A snake reaches each side of its bounds, so it can miss the window only by bending round a corner of that.
		if !w.sightings[id].bounds.exceeds(window) || w.touches(int(id), r) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (w *World) touches(id int, r Rect) bool {
	for p := range w.states[id].Body(&w.Cells) {
		if r.Holds(p) {
			return true
		}
	}
	return false
}
