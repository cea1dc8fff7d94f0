package world

import (
	"cmp"
	"slices"

	"netsnake/wire/live"
)

// A crowd has a new Overview on one Survey in so many. Its map changes slowly, and overviews would be a third of all that it is sent.
const crowd, crowdSurveys = 1000, 3

// Survey fits the board to its population, and makes a new Overview. It is meant for about once a second.
func (w *World) Survey() {
	w.grow()
	w.shrink()
	w.overviewAge++
	if w.Population() > crowd && w.overviewAge < crowdSurveys {
		return
	}
	w.overviewAge = 0
	w.Overview = live.Overview{Crash: w.worstCrash}
	w.Surveys, w.worstCrash, w.worstLoss = w.Surveys+1, live.NamedCrash{}, 0
	w.rank()
	w.drawMinimap()
}

// rank puts the older of two equal snakes first, so that they do not keep changing places.
func (w *World) rank() {
	var ids []int
	for id := range w.Snakes {
		w.Snakes[id].Rank = 0
		if w.Alive(id) != nil {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b int) int {
		return cmp.Or(w.Snakes[b].Score-w.Snakes[a].Score, cmp.Compare(w.Snakes[a].Life, w.Snakes[b].Life))
	})
	w.Overview.Snakes = len(ids)
	for place, id := range ids {
		s := &w.Snakes[id]
		s.Rank = place + 1
		if s.Score > 0 { // or it would lead a new world by having come first
			s.BestRank = min(cmp.Or(s.BestRank, s.Rank), s.Rank)
		}
		if place < live.MaxLeaders {
			w.Overview.Leaders = append(w.Overview.Leaders, live.Leader{ID: id, Label: s.Label, Length: s.Length, Bounty: s.Bounty, Head: s.Head})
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
	if s.Length <= w.worstLoss {
		return
	}
	w.worstCrash, w.worstLoss = live.NamedCrash{Crash: w.Crash(id), Tick: w.tick, Victim: s.Label}, s.Length
	if killer := w.worstCrash.Killer; killer != live.NoSnake {
		w.worstCrash.KilledBy = w.Snakes[killer].Label
	}
}

// Leader returns the ID of the best snake of the Overview that is still on the board, or live.NoSnake.
func (w *World) Leader() int {
	for _, l := range w.Overview.Leaders {
		if w.Alive(l.ID) != nil {
			return l.ID
		}
	}
	return live.NoSnake
}

// BestPerson returns the ID of the best snake on the board that no program steers, or else the Leader's.
func (w *World) BestPerson() int {
	best := w.Leader()
	for id, s := range w.Snakes {
		if s.Rank > 0 && !s.Bot && w.Alive(id) != nil && (best == live.NoSnake || w.Snakes[best].Bot || s.Rank < w.Snakes[best].Rank) {
			best = id
		}
	}
	return best
}
