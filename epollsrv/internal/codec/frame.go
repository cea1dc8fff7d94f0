package codec

import (
	"slices"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/wire"
)

// A framePainter draws a room as the original protocol's frame: a whole map, in a dialect.
type framePainter struct {
	dialect wire.Dialect
	ring    int     // how many cells of wall lie between the map's edge and the board
	empty   []int32 // the map with only its walls
	cells   []int32
	origin  game.Point // where the top left of the board that is being painted goes, inside the ring
}

func newFramePainter(d wire.Dialect) framePainter {
	empty := make([]int32, d.Rows*d.Cols)
	for i := range empty {
		x, y := i/d.Cols, i%d.Cols
		if d.Walled && (x == 0 || y == 0 || x == d.Rows-1 || y == d.Cols-1) {
			empty[i] = d.Wall
		}
	}
	_, _, ring := d.Board()
	return framePainter{dialect: d, ring: ring, empty: empty, cells: slices.Clone(empty)}
}

func (p *framePainter) appendFrame(b []byte, s *session.Session) []byte {
	r, own := s.Seat().Room(), s.Snake()
	copy(p.cells, p.empty)
	p.origin = game.Point{}
	numbered := s.Greeted && r.Mode.Shared()
	switch board := r.Board.(type) {
	case *game.Game:
		p.paintGame(board, s.Seat(), numbered)
	case *world.World:
		own.Head = p.paintWindow(board, s.Seat(), numbered)
	}

	f := wire.Frame{Cells: p.cells, HeadX: -1, HeadY: -1, Score: int32(own.Score), Delay: int32(r.Delay().Milliseconds()), Ate: s.Pending.Ate}
	if own.Fate != game.Absent {
		x, y := p.indices(own.Head)
		f.HeadX, f.HeadY = int32(x), int32(y)
	}
	return f.Append(b)
}

// values returns those of snake k's cells.
func (p *framePainter) values(k int, numbered bool) (body, head int32) {
	if numbered {
		return wire.SnakeCell(k), wire.SnakeCell(k) + 1
	}
	return p.dialect.Snake, p.dialect.Head
}

func (p *framePainter) paintGame(g *game.Game, seat *room.Seat, numbered bool) {
	if terrain := g.Terrain(); terrain != nil {
		p.paintTerrain(terrain)
	}
	for food := range g.Food() {
		*p.cell(food) = wire.Food
	}
	if bonus, ticks := g.Bonus(); ticks > 0 {
		*p.cell(bonus) = wire.Food
	}
	for k := range g.Snakes() {
		if seat.Sees(k) {
			body, head := p.values(k, numbered)
			p.paintSnake(g, k, body, head)
		}
	}
}

// paintTerrain puts a level in the middle of the board, and fills the rest with wall. A level may be
// larger than the board by its outer wall. A dialect with no value for walls shows them as snake.
func (p *framePainter) paintTerrain(t *game.Terrain) {
	rows, cols, _ := p.dialect.Board()
	height, width := t.Size()
	p.origin = game.Point{Row: (rows - height) / 2, Col: (cols - width) / 2}
	wall := p.dialect.Snake
	if p.dialect.Walled && p.dialect.Wall != wire.Empty {
		wall = p.dialect.Wall
	}
	for i := range rows * cols {
		if at := (game.Point{Row: i/cols - p.origin.Row, Col: i%cols - p.origin.Col}); t.Wall(at) || t.Wrap(at) != at {
			*p.cell(at) = wall
		}
	}
}

// paintWindow draws a part of a world as if it were the whole board, and returns where the seat's head is in that.
func (p *framePainter) paintWindow(w *world.World, seat *room.Seat, numbered bool) (ownHead game.Point) {
	window := seat.Camera(w).Window
	inWindow := func(at game.Point) game.Point {
		return game.Point{Row: at.Row - window.Corner.Row, Col: at.Col - window.Corner.Col}
	}
	for at := range w.Food.In(window) {
		*p.cell(inWindow(at)) = wire.Food
	}
	for at := range w.Bodies.In(window) {
		id, k := w.Owner(at), 0
		if seat.Watching() || id != int(seat.SnakeID) {
			k = room.RivalNumber(id)
		}
		value, head := p.values(k, numbered)
		if at == w.Snakes[id].Head {
			value = head
		}
		*p.cell(inWindow(at)) = value
	}
	return inWindow(seat.Snake().Head)
}

func (p *framePainter) paintSnake(g *game.Game, k int, body, head int32) {
	var last *int32
	for point := range g.Body(k) {
		last = p.cell(point)
		*last = body
	}
	if last != nil {
		*last = head
	}
}

func (p *framePainter) cell(point game.Point) *int32 {
	x, y := p.indices(point)
	return &p.cells[x*p.dialect.Cols+y]
}

func (p *framePainter) indices(point game.Point) (x, y int) {
	return p.dialect.Orient(point.Row+p.origin.Row+p.ring, point.Col+p.origin.Col+p.ring)
}
