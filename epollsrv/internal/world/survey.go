package world

import (
	"cmp"
	"math/bits"
	"slices"

	"netsnake/wire/live"
)

// Survey fits the board to its population, and makes a new Overview. It is meant for about once a second.
func (w *World) Survey() {
	w.grow()
	w.shrink()
	w.Overview = live.Overview{Crash: w.WorstCrash}
	w.Surveys, w.WorstCrash, w.WorstLoss = w.Surveys+1, live.NamedCrash{}, 0
	w.rank()
	w.drawMinimap()
}

// rank puts the older of two equal snakes first, so that they do not keep changing places.
func (w *World) rank() {
	var ids []int
	for id := range w.Snakes {
		if w.Snakes[id].Rank = 0; w.Alive(id) != nil {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b int) int {
		return cmp.Or(w.Snakes[b].Length-w.Snakes[a].Length, cmp.Compare(w.Snakes[a].Life, w.Snakes[b].Life))
	})
	w.Overview.Snakes = len(ids)
	for place, id := range ids {
		s := &w.Snakes[id]
		if s.Rank = place + 1; place < live.MaxLeaders {
			w.Overview.Leaders = append(w.Overview.Leaders, live.Leader{ID: id, Label: s.Label, Length: s.Length, Head: s.Head})
		}
	}
}

// drawMinimap shades each part against the most crowded one.
func (w *World) drawMinimap() {
	const shades = 3
	var parts [live.MinimapRows * live.MinimapCols]int
	for p := range w.Bodies.In(w.Bodies.Rect) {
		parts[p.Row*live.MinimapRows/w.Rows*live.MinimapCols+p.Col*live.MinimapCols/w.Cols]++
	}
	most := max(slices.Max(parts[:]), 1)
	for i, cells := range parts {
		w.Overview.Minimap[i] = uint8((cells*shades + most - 1) / most)
	}
}

func (w *World) noteCrash(id int) {
	s := &w.Snakes[id]
	if s.Length <= w.WorstLoss {
		return
	}
	w.WorstCrash, w.WorstLoss = live.NamedCrash{Crash: w.Crash(id), Tick: w.Tick, Victim: s.Label}, s.Length
	if killer := w.WorstCrash.Killer; killer != live.NoSnake {
		w.WorstCrash.KilledBy = w.Snakes[killer].Label
	}
}

// Leader returns the ID of the longest snake of the Overview that is still on the board, or live.NoSnake.
func (w *World) Leader() int {
	for _, l := range w.Overview.Leaders {
		if w.Alive(l.ID) != nil {
			return l.ID
		}
	}
	return live.NoSnake
}

// AppendSnakesIn appends the IDs of the snakes that touch r, in order.
func (w *World) AppendSnakesIn(ids []int, r Rect) []int {
	var found [MaxSnakes / 64]uint64
	for p := range w.Bodies.In(r) {
		id := w.Owners[w.index(p)]
		found[id/64] |= 1 << (id % 64)
	}
	for i, word := range found {
		for ; word != 0; word &= word - 1 {
			ids = append(ids, i*64+bits.TrailingZeros64(word))
		}
	}
	return ids
}
