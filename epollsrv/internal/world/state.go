package world

import (
	"slices"

	"netsnake/epollsrv/internal/archive"
	"netsnake/game"
)

// Serialize lists a world for an upgrade.
func Serialize(a *archive.Archive, w *World) {
	archive.Int(a, &w.size)
	archive.Int(a, &w.minSize)
	archive.Int(a, &w.tick)
	archive.Int(a, &w.delay)
	archive.Int(a, &w.lives)
	archive.Binary(a, &w.dice)
	archive.Slice(a, &w.freeIDs, archive.Int)
	archive.Int(a, &w.Surveys)
	if a.Loading() {
		w.resize(min(w.size, maxSize))
	}
	SerializeBitmap(a, &w.Food)
	archive.Slice(a, &w.Snakes, serializeEntry)
	for id := range w.Snakes {
		if a.Loading() {
			w.addState()
		}
		archive.Bool(a, &w.dashes[id])
		if w.Alive(id) != nil {
			w.serializeBody(a, id)
		}
	}
	archive.Binary(a, &w.Overview)
	if a.Loading() && a.Err() == nil {
		OneByOne(len(w.Snakes), w.sight)
		w.listAll()
	}
}

func serializeEntry(a *archive.Archive, e *Entry) {
	SerializeSnake(a, &e.Snake)
	archive.String(a, &e.Name)
	archive.Bool(a, &e.Bot)
	archive.Int(a, &e.Team)
	archive.Int(a, &e.Life)
	archive.Int(a, &e.Action)
	archive.Int(a, &e.Moves)
	archive.Int(a, &e.Rank)
	archive.Int(a, &e.Meals)
	archive.Int(a, &e.Rivals)
	archive.Int(a, &e.Bounty)
	archive.Int(a, &e.BestRank)
}

// serializeBody lists what a snake's state has beyond its Entry.
func (w *World) serializeBody(a *archive.Archive, id int) {
	state := &w.states[id]
	var tail game.Point
	var path, turns []game.Direction
	if !a.Loading() {
		body := slices.Collect(w.Body(id))
		tail, path = body[0], game.Path(body)
		for queue := state.Turns(); queue.Len() > 0; {
			d, _ := queue.Pop()
			turns = append(turns, d)
		}
	}
	grace := state.Grace()
	archive.Int(a, &grace.Stands)
	archive.Array(a, grace.Taken[:])
	SerializePoint(a, &tail)
	archive.Slice(a, &path, archive.Int)
	archive.Slice(a, &turns, archive.Int)
	if !a.Loading() {
		return
	}
	state.Place(&w.Cells, id, tail, path...)
	grace.Lag, grace.Standing = uint8(w.Snakes[id].Lag), uint8(w.Snakes[id].Standing)
	state.SetGrace(grace)
	state.SetTeam(w.Snakes[id].Team)
	state.SetDash(w.Snakes[id].Dash)
	if frozen := w.Snakes[id].Frozen; frozen > 0 {
		state.Freeze(frozen - 1)
	}
	for _, d := range turns {
		state.Turn(d)
	}
}

// SerializeSnake lists the description of a snake, in any mode.
func SerializeSnake(a *archive.Archive, s *game.Snake) {
	SerializePoint(a, &s.Head)
	archive.Int(a, &s.Heading)
	archive.Int(a, &s.Length)
	archive.Int(a, &s.Score)
	archive.Int(a, &s.Frozen)
	archive.Int(a, &s.Standing)
	archive.Int(a, &s.Lag)
	archive.Int(a, &s.Dash)
	archive.Int(a, &s.Killer)
	archive.Bool(a, &s.Ate)
	archive.Bool(a, &s.Balked)
	archive.Int(a, &s.Fate)
}

// SerializePoint lists a point.
func SerializePoint(a *archive.Archive, p *game.Point) {
	archive.Int(a, &p.Row)
	archive.Int(a, &p.Col)
}

// SerializeRect lists a rectangle.
func SerializeRect(a *archive.Archive, r *Rect) {
	SerializePoint(a, &r.Corner)
	archive.Int(a, &r.Rows)
	archive.Int(a, &r.Cols)
}

// SerializeBitmap lists a set of cells.
func SerializeBitmap(a *archive.Archive, b *Bitmap) {
	SerializeRect(a, &b.Rect)
	archive.Slice(a, &b.Words, archive.Int)
	archive.Int(a, &b.Count)
}
