package world

import "netsnake/game"

const (
	// The board has at least so many cells for each player, and for each cell of snake.
	cellsPerSnake = 150
	cellsPerPart  = 8

	// spareSizes keeps the board from shrinking and growing again as one player comes and goes.
	spareSizes = 1

	// maxSize keeps a cell's place within 16 bits, and is far beyond what any population needs.
	maxSize = 1000

	// wallMargin is how near to a snake the wall may come when the board shrinks.
	wallMargin = 10
)

// sides returns the board of each size, from 0. All have the shape of the minimap.
func sides(size int) (rows, cols int) { return 40 + 5*size, 64 + 8*size }

func (w *World) wantedSize() int {
	size, cells := w.minSize, max(w.Population()*cellsPerSnake, w.Bodies.Count*cellsPerPart)
	for rows, cols := sides(size); rows*cols < cells; rows, cols = sides(size) {
		size++
	}
	return size
}

// Home is the part of the board that it will keep when it shrinks. New snakes and new food go there, and so should bots.
func (w *World) Home() Rect {
	rows, cols := sides(min(w.size, w.wantedSize()+spareSizes))
	return Rect{Rows: rows, Cols: cols}
}

func (w *World) grow() {
	if size := w.wantedSize(); size > w.size {
		w.resize(size)
	}
}

// shrink takes away as much of the spare board as is far from every snake.
func (w *World) shrink() {
	size := w.wantedSize() + spareSizes
	if size >= w.size {
		return
	}
	var furthest game.Point
	for p := range w.Bodies.In(w.Bodies.Rect) {
		furthest = game.Point{Row: p.Row, Col: max(furthest.Col, p.Col)}
	}
	for rows, cols := sides(size); rows <= furthest.Row+wallMargin || cols <= furthest.Col+wallMargin; rows, cols = sides(size) {
		size++
	}
	if size < w.size {
		w.resize(size)
	}
}

func (w *World) resize(size int) {
	w.size, w.Cells = size, w.resized(sides(size))
	w.listAll()
}
