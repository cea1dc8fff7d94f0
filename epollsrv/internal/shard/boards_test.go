package shard

import (
	"fmt"
	"slices"

	"netsnake/epollsrv/internal/room"
	"netsnake/game"
	"netsnake/wire/live"
)

// serverBoard is what a seat's client should have, in the form of livePlayer.board. For a world it
// is worked out the slow way, from the snakes' bodies and cell by cell.
func serverBoard(seat *room.Seat) []byte {
	if g := seat.Room().Game; g != nil {
		return g.AppendReplica(nil)
	}
	w, camera := seat.Room().World(), seat.Camera()
	window := live.Window{
		Geometry: live.Geometry{Rows: w.Rows, Cols: w.Cols, WindowRows: camera.Window.Rows, WindowCols: camera.Window.Cols},
		Tick:     w.Tick, Corner: camera.Window.Corner, Focus: camera.Focus, Overview: w.Overview, Food: map[game.Point]bool{},
	}
	for id, s := range w.Snakes {
		if slices.ContainsFunc(s.Body, window.Holds) {
			window.Snakes = append(window.Snakes, live.Snake{ID: id, Label: s.Label, Body: s.Body})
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

func describeWindow(w *live.Window) []byte {
	b := fmt.Append(nil, w.Rows, w.Cols, w.WindowRows, w.WindowCols, w.Tick, w.Corner, w.Focus, w.Overview.Leaders, w.Food)
	for _, s := range w.Snakes {
		b = fmt.Append(b, s.ID, s.Label, s.Body)
	}
	return append(b, w.Overview.Minimap[:]...)
}
