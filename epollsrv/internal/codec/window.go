package codec

import (
	"slices"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/wire/live"
)

// maxEnteredBytes is about the most new snakes in one update. The rest wait for the next.
const maxEnteredBytes = 32 << 10

// A windowEncoder turns the difference between a world and a client's view of it into bytes.
type windowEncoder struct {
	// The bytes of an overview are the same for everybody, so the latest are kept.
	overview       []byte
	overviewOf     *world.World
	overviewSurvey int

	// These are only buffers.
	update live.WindowUpdate
	seen   []uint16
	sent   []session.SentSnake
	bodies []game.Point
	out    []byte
}

// encode brings a view up to date. The bytes are good until the next call.
func (e *windowEncoder) encode(w *world.World, seat *room.Seat, view *session.View, reset bool) []byte {
	camera, own := seat.Camera(w), seat.Snake()
	u := &e.update
	*u = live.WindowUpdate{
		Tick: w.Tick(), Reset: reset || w.Tick() > view.Tick+1, Corner: camera.Window.Corner, Focus: camera.Focus,
		Frozen: own.Frozen, Lag: own.Lag, Standing: own.Standing, Balked: own.Balked,
		Crashes: u.Crashes[:0], Dashes: u.Dashes[:0], Moves: u.Moves[:0], Entered: u.Entered[:0], Food: u.Food[:0],
	}
	if u.Reset {
		*view = session.View{Snakes: view.Snakes[:0], Food: world.Bitmap{Words: view.Food.Words}}
	}
	geometry := live.Geometry{Rows: w.Rows, Cols: w.Cols, WindowRows: camera.Window.Rows, WindowCols: camera.Window.Cols, Delay: seat.Room().Delay()}
	if geometry != view.Geometry {
		view.Geometry, u.Geometry = geometry, &view.Geometry
	}

	e.seen = w.AppendSnakesIn(e.seen[:0], camera.Window)
	e.addMoves(w, view)
	e.addEntries(w, view)
	u.Food = view.Food.CopyFrom(&w.Food, camera.Window, u.Food)
	if view.Survey != w.Surveys {
		u.Overview = e.overviewBytes(w)
	}
	if focus := w.Alive(u.Focus); focus != nil {
		u.Rank, u.Bounty, u.Rivals = focus.Rank, focus.Bounty, focus.Rivals
	}
	view.Tick, view.Survey = w.Tick(), w.Surveys
	e.out = u.Append(e.out[:0], geometry.WindowCols)
	return e.out
}

// addMoves says what has become of each snake that the client has.
func (e *windowEncoder) addMoves(w *world.World, view *session.View) {
	u, seen := &e.update, e.seen
	for _, old := range view.Snakes {
		for len(seen) > 0 && seen[0] < old.ID {
			seen = seen[1:]
		}
		move := live.Move{Action: live.Gone}
		if len(seen) > 0 && seen[0] == old.ID && w.Sighting(old.ID).Life == old.Life {
			move = w.Sighting(old.ID).Move
		} else if w.Crashed(old.ID, old.Life) {
			u.Crashes = append(u.Crashes, w.Crash(int(old.ID)))
		}
		if move.Action != live.Gone && view.Tick == w.Tick() {
			move.Action = live.Stood
		}
		u.Moves = append(u.Moves, move)
	}
}

// addEntries adds the snakes that the client has yet to have, and the dashes.
func (e *windowEncoder) addEntries(w *world.World, view *session.View) {
	u, known, budget := &e.update, view.Snakes, maxEnteredBytes
	e.sent, e.bodies = e.sent[:0], e.bodies[:0]
	for _, seen := range e.seen {
		for len(known) > 0 && known[0].ID < seen {
			known = known[1:]
		}
		id, snake, sighting := int(seen), &w.Snakes[seen], w.Sighting(seen)
		sent := session.SentSnake{ID: seen, Life: sighting.Life}
		enters := len(known) == 0 || known[0] != sent
		if enters {
			const fixedBytes, linksInAByte = 10, 4
			budget -= fixedBytes + len(snake.Name) + snake.Length/linksInAByte
			if budget < 0 && id != u.Focus {
				continue
			}
			start := len(e.bodies)
			e.bodies = slices.AppendSeq(e.bodies, w.Body(id))
			u.Entered = append(u.Entered, live.Snake{ID: id, Label: snake.Label, Body: e.bodies[start:]})
		}
		e.sent = append(e.sent, sent)
		if sighting.Dashes || id == u.Focus && snake.Dash > 0 {
			movedTwice := snake.Moves == 2 && !enters && view.Tick != w.Tick()
			u.Dashes = append(u.Dashes, live.Dash{ID: id, Left: snake.Dash, MovedTwice: movedTwice, Length: snake.Length})
		}
	}
	view.Snakes = append(view.Snakes[:0], e.sent...)
}

func (e *windowEncoder) overviewBytes(w *world.World) []byte {
	if e.overviewOf != w || e.overviewSurvey != w.Surveys {
		e.overview, e.overviewOf, e.overviewSurvey = w.Overview.Append(e.overview[:0]), w, w.Surveys
	}
	return e.overview
}
