package codec

import (
	"slices"

	"netsnake/epollsrv/internal/session"
	"netsnake/game"
	"netsnake/wire"
)

// A framePainter draws a room as the original protocol's frame: a whole map, in a dialect.
type framePainter struct {
	dialect wire.Dialect
	ring    int     // how many cells of wall lie between the map's edge and the board
	empty   []int32 // the map with only its walls
	cells   []int32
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
	for food := range r.Game.Food() {
		*p.cell(food) = wire.Food
	}
	for k := range r.Game.Snakes() {
		switch {
		case !r.Shows(k):
		case s.Greeted && r.Shared != nil:
			p.paintSnake(r.Game, k, wire.SnakeCell(k), wire.SnakeCell(k)+1)
		default:
			p.paintSnake(r.Game, k, p.dialect.Snake, p.dialect.Head)
		}
	}

	f := wire.Frame{Cells: p.cells, HeadX: -1, HeadY: -1, Score: int32(own.Score), Delay: int32(r.Delay().Milliseconds()), Ate: s.Pending.Ate}
	if own.Fate != game.Absent {
		x, y := p.indices(own.Head)
		f.HeadX, f.HeadY = int32(x), int32(y)
	}
	return f.Append(b)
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
	return p.dialect.Orient(point.Row+p.ring, point.Col+p.ring)
}
