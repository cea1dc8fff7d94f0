package match

import (
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// version is that of the messages, as a welcome gives it.
const version = 1

// An Encoder holds the buffers in which games become frames. A frame is several
// times the size of a match, so all the matches of a goroutine share one.
type Encoder struct {
	config  *Config
	bare    []int32 // the map with only its walls
	cells   []int32
	welcome []byte

	out      []byte
	hasFrame bool // in out
}

// NewEncoder returns an Encoder for matches under c.
func NewEncoder(c *Config) *Encoder {
	d := &c.Dialect
	bare := make([]int32, d.Rows*d.Cols)
	for i := range bare {
		x, y := i/d.Cols, i%d.Cols
		if d.Walled && (x == 0 || y == 0 || x == d.Rows-1 || y == d.Cols-1) {
			bare[i] = d.Wall
		}
	}
	offered := slices.DeleteFunc(wire.Modes(), func(m wire.Mode) bool { return c.Rooms().Check(m) != nil })
	welcome := wire.AppendMessage(nil, wire.Welcome{Version: version, Dialect: *d, Modes: offered})
	return &Encoder{config: c, bare: bare, cells: slices.Clone(bare), welcome: welcome}
}

func (e *Encoder) appendMessage(m wire.Message) { e.out = wire.AppendMessage(e.out, m) }

// A view is a game as one client sees it.
type view struct {
	game     *game.Game
	own      game.Snake
	delay    time.Duration
	shown    uint8 // a bit for each snake
	numbered bool  // each snake has cell values of its own
}

func (e *Encoder) appendFrame(v view, ate bool) {
	copy(e.cells, e.bare)
	for p := range v.game.Food() {
		e.paint(p, wire.Food)
	}
	for k := range v.game.Snakes() {
		if v.shown&(1<<k) != 0 {
			e.paintSnake(v, k)
		}
	}

	f := wire.Frame{
		Cells: e.cells,
		HeadX: -1, HeadY: -1,
		Score: int32(v.own.Score),
		Delay: int32(v.delay.Milliseconds()),
		Ate:   ate,
	}
	if v.own.Fate != game.Absent {
		x, y := e.indices(v.own.Head)
		f.HeadX, f.HeadY = int32(x), int32(y)
	}
	e.out = f.Append(e.out)
}

func (e *Encoder) paintSnake(v view, k int) {
	body, head := e.config.Dialect.Snake, e.config.Dialect.Head
	if v.numbered {
		body, head = wire.SnakeCell(k), wire.SnakeCell(k)+1
	}
	var last *int32
	for p := range v.game.Body(k) {
		last = e.paint(p, body)
	}
	if last != nil {
		*last = head
	}
}

// paint sets the map's cell for p, and returns it.
func (e *Encoder) paint(p game.Point, value int32) *int32 {
	x, y := e.indices(p)
	cell := &e.cells[x*e.config.Dialect.Cols+y]
	*cell = value
	return cell
}

func (e *Encoder) indices(p game.Point) (x, y int) {
	ring := e.config.ring()
	return e.config.Dialect.Orient(p.Row+ring, p.Col+ring)
}
