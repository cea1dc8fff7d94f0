package match

import (
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// An Encoder is the room in which games become frames. A frame is several
// times the size of a match, so all the matches of a goroutine share one.
type Encoder struct {
	config *Config
	bare   []int32 // the map with only its walls
	cells  []int32

	out      []byte
	hasFrame bool // in out
}

// NewEncoder returns an Encoder for matches under c.
func NewEncoder(c *Config) *Encoder {
	d := &c.Dialect
	bare := make([]int32, d.Rows*d.Cols)
	for i := range bare {
		if x, y := i/d.Cols, i%d.Cols; d.Walled && (x == 0 || y == 0 || x == d.Rows-1 || y == d.Cols-1) {
			bare[i] = d.Wall
		}
	}
	return &Encoder{config: c, bare: bare, cells: slices.Clone(bare)}
}

func (e *Encoder) appendMessage(m wire.Message) { e.out = wire.AppendMessage(e.out, m) }

func (e *Encoder) appendFrame(g *game.Game, delay time.Duration, ate bool) {
	d, s := &e.config.Dialect, g.Snake(0)
	copy(e.cells, e.bare)
	for p := range g.Food() {
		e.paint(p, wire.Food)
	}
	for p := range g.Body(0) {
		e.paint(p, d.Snake)
	}
	x, y := e.paint(s.Head, d.Head)

	f := wire.Frame{
		Cells: e.cells,
		HeadX: int32(x), HeadY: int32(y),
		Score: int32(s.Score),
		Delay: int32(delay.Milliseconds()),
		Ate:   ate,
	}
	e.out = f.Append(e.out)
}

// paint sets the map's cell for p, and returns that cell's indices.
func (e *Encoder) paint(p game.Point, value int32) (x, y int) {
	d, ring := &e.config.Dialect, e.config.ring()
	x, y = d.Orient(p.Row+ring, p.Col+ring)
	e.cells[x*d.Cols+y] = value
	return x, y
}
