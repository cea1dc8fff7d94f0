package world

import "netsnake/game"

const (
	// The board has at least so many cells for each player, and for each cell of snake.
	cellsPerSnake = 150
	cellsPerPart  = 8

	// spareSizes keeps the board from shrinking and growing again as one player comes and goes.
	spareSizes = 1

	// wallMargin is how near to a snake the wall may come when the board shrinks.
	wallMargin = 10
)

// sides returns the board of each size, from 0. All have the shape of the minimap.
func sides(size int) (rows, cols int) { return 40 + 5*size, 64 + 8*size }

func (w *World) wantedSize() int {
	size, cells := w.MinSize, max(w.Population()*cellsPerSnake, w.Bodies.Count*cellsPerPart)
	for rows, cols := sides(size); rows*cols < cells; rows, cols = sides(size) {
		size++
	}
	return size
}

// inner is the part of the board that it will keep when it shrinks. New snakes go there.
func (w *World) inner() Rect {
	rows, cols := sides(min(w.Size, w.wantedSize()+spareSizes))
	return Rect{Rows: rows, Cols: cols}
}

func (w *World) grow() {
	if size := w.wantedSize(); size > w.Size {
		w.resize(size)
	}
}

// shrink takes away as much of the spare board as is far from every snake.
func (w *World) shrink() {
	size := w.wantedSize() + spareSizes
	if size >= w.Size {
		return
	}
	var furthest game.Point
	for p := range w.Bodies.In(w.Bodies.Rect) {
		furthest = game.Point{Row: p.Row, Col: max(furthest.Col, p.Col)}
	}
	for rows, cols := sides(size); rows <= furthest.Row+wallMargin || cols <= furthest.Col+wallMargin; rows, cols = sides(size) {
		size++
	}
	if size < w.Size {
		w.resize(size)
	}
}

// resize moves the walls at the right and the bottom, so every cell keeps its place.
func (w *World) resize(size int) {
	w.Size = size
	w.Rows, w.Cols = sides(size)
	var bodies, food Bitmap
	bodies.CopyFrom(&w.Bodies, Rect{Rows: w.Rows, Cols: w.Cols})
	food.CopyFrom(&w.Food, bodies.Rect)
	w.Bodies, w.Food, w.Owners, w.claims = bodies, food, make([]uint16, w.Rows*w.Cols), nil
	for id := range w.Snakes {
		for _, p := range w.Snakes[id].Body {
			w.Owners[w.index(p)] = uint16(id)
		}
	}
}

// Window returns the rectangle of a size that has p in its middle, or as near as the walls allow.
// It is cut down to the board if that is smaller.
func (w *World) Window(p game.Point, rows, cols int) Rect {
	rows, cols = min(rows, w.Rows), min(cols, w.Cols)
	corner := game.Point{Row: min(max(p.Row-rows/2, 0), w.Rows-rows), Col: min(max(p.Col-cols/2, 0), w.Cols-cols)}
	return Rect{corner, rows, cols}
}
