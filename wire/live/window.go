package live

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"netsnake/game"
)

const (
	// maxWindowSide and maxWindowCells bound what a server can make a client keep and draw.
	maxWindowSide  = 256
	maxWindowCells = 1 << 20 // of all its snakes

	// maxCrashes is how many crashes a Window remembers.
	maxCrashes = 8
)

// A Window is the part of a world that a client has been sent. Its points are the world's.
type Window struct {
	Geometry
	Tick   int
	Corner game.Point // its top left
	Focus  int        // the ID of the client's own snake, or of the one that it follows; NoSnake for neither

	Snakes []Snake // by ID
	Food   map[game.Point]bool

	Bounty, Rivals int // as in a WindowUpdate

	Overview Overview
	Rank     int          // of the Focus, when the Overview came
	Crashes  []NamedCrash // the latest few, in the window or from an Overview, the oldest first

	// These are of the client's own snake.
	frozen, lag, standing int
	balked                bool
}

// Find returns the snake that has an ID, or nil if that does not touch the window.
func (w *Window) Find(id int) *Snake {
	if i, found := slices.BinarySearchFunc(w.Snakes, id, func(s Snake, id int) int { return s.ID - id }); found {
		return &w.Snakes[i]
	}
	return nil
}

// Holds reports whether p is in the window.
func (w *Window) Holds(p game.Point) bool {
	return p.Row >= w.Corner.Row && p.Row < w.Corner.Row+w.WindowRows && p.Col >= w.Corner.Col && p.Col < w.Corner.Col+w.WindowCols
}

func (g Geometry) inWorld(p game.Point) bool {
	return p.Row >= 0 && p.Row < g.Rows && p.Col >= 0 && p.Col < g.Cols
}

func (g Geometry) valid() bool {
	return min(g.WindowRows, g.WindowCols) >= game.MinSide && max(g.WindowRows, g.WindowCols) <= maxWindowSide &&
		g.WindowRows <= g.Rows && g.WindowCols <= g.Cols && g.Delay >= time.Millisecond
}

// apply takes in an update, which may come from a stranger. After a failure w is still safe
// to show, but only an update with Reset can put it right.
func (w *Window) apply(u *WindowUpdate) (ok bool) {
	geometry := *cmp.Or(u.Geometry, &w.Geometry)
	if !geometry.valid() || !u.Reset && len(u.Moves) != len(w.Snakes) || u.Corner.Row+geometry.WindowRows > geometry.Rows || u.Corner.Col+geometry.WindowCols > geometry.Cols {
		return false
	}
	stepped := u.Tick != w.Tick
	w.Geometry, w.Tick, w.Corner, w.Focus = geometry, u.Tick, u.Corner, u.Focus
	w.frozen, w.lag, w.standing, w.balked = u.Frozen, u.Lag, u.Standing, u.Balked
	w.Bounty, w.Rivals = u.Bounty, u.Rivals
	if u.Reset {
		w.Snakes, w.Food = nil, map[game.Point]bool{}
	}
	for _, c := range u.Crashes {
		w.addCrash(NamedCrash{Crash: c, Tick: u.Tick, Victim: w.label(c.Snake), KilledBy: w.label(c.Killer)})
	}
	w.applyFood(u.Food)
	return w.applySnakes(u, stepped) && (u.Overview == nil || w.applyOverview(u))
}

func (w *Window) label(id int) Label {
	if s := w.Find(id); s != nil {
		return s.Label
	}
	return Label{}
}

func (w *Window) addCrash(c NamedCrash) {
	known := slices.ContainsFunc(w.Crashes, func(old NamedCrash) bool { return old.Tick == c.Tick && old.Snake == c.Snake })
	if c.Victim.Name != "" && !known {
		w.Crashes = append(w.Crashes[max(len(w.Crashes)-maxCrashes+1, 0):], c)
	}
}

func (w *Window) applyFood(changed []game.Point) {
	for _, p := range changed {
		w.Food[p] = !w.Food[p]
	}
	maps.DeleteFunc(w.Food, func(p game.Point, there bool) bool { return !there || !w.Holds(p) })
}

func (w *Window) applySnakes(u *WindowUpdate, stepped bool) (ok bool) {
	kept := w.Snakes[:0]
	for i, s := range w.Snakes {
		move := u.Moves[i]
		if move.Action == Gone {
			continue
		}
		if stepped {
			copy(s.Taken[1:], s.Taken[:])
			s.Taken[0] = 0
		}
		length := len(s.Body) + bit(move.Action == Grew)
		if move.Action != Stood {
			s.extend(move.Heading)
		}
		if dash, found := u.dashOf(s.ID); found {
			length = dash.Length
			if dash.MovedTwice {
				s.extend(move.Heading)
			}
		}
		s.Body = slices.Delete(s.Body, 0, max(len(s.Body)-max(length, 1), 0))
		kept = append(kept, s)
	}
	kept = append(kept, u.Entered...)
	w.Snakes = kept
	slices.SortFunc(w.Snakes, func(a, b Snake) int { return a.ID - b.ID })

	cells := 0
	for i, s := range w.Snakes {
		dash, _ := u.dashOf(s.ID)
		w.Snakes[i].Dash = dash.Left
		cells += len(s.Body)
		if cells > maxWindowCells || i > 0 && s.ID == w.Snakes[i-1].ID {
			w.Snakes = nil
			return false
		}
	}
	return true
}

func (s *Snake) extend(heading game.Direction) {
	s.Body, s.Heading = append(s.Body, s.Head().Step(heading)), heading
	s.Taken[0]++
}

func (u *WindowUpdate) dashOf(id int) (_ Dash, found bool) {
	if i, found := slices.BinarySearchFunc(u.Dashes, id, func(d Dash, id int) int { return d.ID - id }); found {
		return u.Dashes[i], true
	}
	return Dash{}, false
}

func (w *Window) applyOverview(u *WindowUpdate) (ok bool) {
	if w.Overview.UnmarshalBinary(u.Overview) != nil {
		return false
	}
	w.Rank = u.Rank
	w.addCrash(w.Overview.Crash)
	return true
}
