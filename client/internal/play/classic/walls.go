package classic

import (
	"slices"

	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// A wallFinder tells a level's walls from snakes. In a frame both may have the same value,
// so it goes by what stands still.
type wallFinder struct {
	still wire.Frame // the first frame, less every cell that has since been free
	moved bool       // the head has left its first cell
}

// mark turns the walls in u, which is the detector's latest frame, into tiles of Wall.
//
// Solid corners show a level at once. Otherwise a lump of solid cells is a wall if the player has
// moved and it has not. A rival that is taken for a wall is unmasked, cell by cell, as it moves on.
func (w *wallFinder) mark(u *model.Update, d *Detector) {
	if w.still.Cells == nil {
		w.still = d.first
		w.still.Cells = slices.Clone(d.first.Cells)
	}
	for i, value := range d.latest.Cells {
		if !wire.IsSolid(value) {
			w.still.Cells[i] = wire.Empty
		}
	}
	layout, b := d.layout(d.grids[0]), &u.Board
	first, still := readFrame(layout, d.first), readFrame(layout, w.still).Board
	if b.At(u.Own.Head) != model.Head || first.Board.At(first.Own.Head) != model.Head {
		return
	}
	w.moved = w.moved || u.Own.Head != first.Own.Head

	corners := []int{0, b.Cols - 1, len(b.Tiles) - b.Cols, len(b.Tiles) - 1}
	others := othersAtStart(first)
	bordered := !slices.ContainsFunc(corners, func(i int) bool { return !others[i] || !still.Tiles[i].Snake() })
	for start := range others {
		if !others[start] {
			continue
		}
		lump := takeConnected(*b, others, start)
		size := len(lump)
		lump = slices.DeleteFunc(lump, func(i int) bool { return !still.Tiles[i].Snake() || b.Tiles[i] == model.Head })
		if bordered || w.moved && len(lump) == size {
			for _, i := range lump {
				b.Tiles[i], b.HasLevel = model.Wall, true
			}
		}
	}
	b.Wraps = bordered // a level with no border of its own may have had it cut off to fit
}

// othersAtStart returns the solid cells of a first frame, but for a new snake: a head and two cells beside it.
func othersAtStart(first model.Update) []bool {
	b, head := first.Board, first.Own.Head
	others := solidCells(b)
	others[b.Index(head)] = false
	for _, back := range [...]game.Direction{game.Left, game.Right} {
		if neck := head.Step(back); b.At(neck).Snake() && b.At(neck.Step(back)).Snake() {
			others[b.Index(neck)], others[b.Index(neck.Step(back))] = false, false
			break
		}
	}
	return others
}
