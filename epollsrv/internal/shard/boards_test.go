package shard

import (
	"slices"
	"strconv"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/wire/live"
)

// serverBoard is what a seat's client should have, in the form of livePlayer.board. For a world it
// is worked out the slow way, from the snakes' bodies and cell by cell.
func serverBoard(seat *room.Seat) []byte {
	w, ok := seat.Room().Board.(*world.World)
	if !ok {
		return seat.Room().Board.(*game.Game).AppendReplica(nil)
	}
	camera := seat.Camera(w)
	window := live.Window{
		Geometry: live.Geometry{Rows: w.Rows, Cols: w.Cols, WindowRows: camera.Window.Rows, WindowCols: camera.Window.Cols},
		Tick:     w.Tick(), Corner: camera.Window.Corner, Focus: camera.Focus, Overview: w.Overview, Food: map[game.Point]bool{},
	}
	for id, s := range w.Snakes {
		if body := slices.Collect(w.Body(id)); slices.ContainsFunc(body, window.Holds) {
			window.Snakes = append(window.Snakes, live.Snake{ID: id, Label: s.Label, Body: body, Dash: s.Dash})
		}
	}
	for i := range window.WindowRows * window.WindowCols {
		if p := (game.Point{Row: window.Corner.Row + i/window.WindowCols, Col: window.Corner.Col + i%window.WindowCols}); w.Food.Has(p) {
			window.Food[p] = true
		}
	}
	return describeWindow(&window)
}

func (p *livePlayer) board() []byte {
	if window, _ := p.World(); window != nil {
		return describeWindow(window)
	}
	return p.Confirmed().AppendReplica(nil)
}

// describeWindow avoids fmt, which would take most of a simulation's time.
func describeWindow(w *live.Window) (b []byte) {
	add := func(numbers ...int) {
		for _, n := range numbers {
			b = append(strconv.AppendInt(b, int64(n), 10), ' ')
		}
	}
	addLabel := func(l live.Label) { b = append(strconv.AppendBool(append(b, l.Name...), l.Bot), ' ') }

	add(w.Rows, w.Cols, w.WindowRows, w.WindowCols, w.Tick, w.Corner.Row, w.Corner.Col, w.Focus)
	for _, l := range w.Overview.Leaders {
		addLabel(l.Label)
		add(l.ID, l.Length, l.Bounty, l.Head.Row, l.Head.Col)
	}
	food := make([]int, 0, len(w.Food))
	for p := range w.Food {
		food = append(food, p.Row*w.Cols+p.Col)
	}
	slices.Sort(food)
	add(food...)
	for _, s := range w.Snakes {
		addLabel(s.Label)
		add(s.ID, max(s.Dash, game.DashRest))
		for _, p := range s.Body {
			add(p.Row, p.Col)
		}
	}
	return append(b, w.Overview.Minimap[:]...)
}
