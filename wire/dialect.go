package wire

import (
	"errors"
	"fmt"
	"slices"

	"netsnake/game"
)

// The range of ROW and COL.
const (
	MinSide = game.MinSide
	MaxSide = game.MaxSide
)

// A KeySet holds the key codes for up, left, down and right, in that order.
type KeySet [4]int32

// A Dialect holds what the original programs fix in their headers, which were
// never published. A server and a C client must agree on it. Start from
// [DefaultDialect].
type Dialect struct {
	// Rows and Cols are C's ROW and COL, even when transposed.
	Rows int `json:"rows"`
	Cols int `json:"cols"`

	// Keys are the sets that a server accepts. Where two hold the same code,
	// the earlier one decides what it means. A client sends the first.
	Keys []KeySet `json:"keys"`

	// Snake and Head are the cell values of a body and of its head.
	Snake int32 `json:"snake"`
	Head  int32 `json:"head"`

	// With Walled, the outer ring of the map is wall and is sent as Wall.
	// Without it the walls stand just outside the map.
	Walled bool  `json:"walled"`
	Wall   int32 `json:"wall"`

	// With Transpose, a cell's first index runs across the screen, not down it.
	Transpose bool `json:"transpose"`
}

// DefaultDialect returns netsnake's own choices: 20 rows of 30 columns, snake
// cells of 1, and the keys wasd, WASD and the arrow codes of conio's _getch.
func DefaultDialect() Dialect {
	return Dialect{
		Rows: 20, Cols: 30,
		Keys:  []KeySet{{'w', 'a', 's', 'd'}, {'W', 'A', 'S', 'D'}, {72, 75, 80, 77}},
		Snake: 1, Head: 1,
	}
}

// Validate reports the first thing that makes d unusable, or nil.
func (d Dialect) Validate() error {
	switch {
	case min(d.Rows, d.Cols) < MinSide || max(d.Rows, d.Cols) > MaxSide:
		return fmt.Errorf("a map of %dx%d: each side must be %d to %d", d.Rows, d.Cols, MinSide, MaxSide)
	case !IsSolid(d.Snake) || !IsSolid(d.Head):
		return fmt.Errorf("snake=%d,head=%d: neither may be %d (empty) or %d (food)", d.Snake, d.Head, Empty, Food)
	case d.Walled && d.Wall == Food:
		return fmt.Errorf("wall=%d: that value means food", Food)
	case len(d.Keys) == 0:
		return errors.New("the dialect has no keys")
	}
	for _, set := range d.Keys {
		if err := set.validate(); err != nil {
			return err
		}
	}
	return nil
}

// validate refuses a code that is negative, or that s holds twice.
func (s KeySet) validate() error {
	for i, code := range s {
		if code < 0 {
			return fmt.Errorf("key code %d is negative", code)
		}
		if slices.Contains(s[:i], code) {
			return fmt.Errorf("key code %d is given for two directions", code)
		}
	}
	return nil
}

// IsSolid reports whether a cell value is a snake or a wall, in any dialect. A wall
// ring that is sent as [Empty] is the exception: no value shows it.
func IsSolid(cell int32) bool { return cell != Empty && cell != Food }

// FrameLength returns the length word of every frame in this dialect. It does
// not count its own 4 bytes.
func (d Dialect) FrameLength() int { return frameLength(d.Rows * d.Cols) }

// Direction returns the place of a key code in its KeySet: 0 to 3 for up,
// left, down and right. For an unknown code, ok is false.
func (d Dialect) Direction(code int32) (direction int, ok bool) {
	for _, set := range d.Keys {
		if i := slices.Index(set[:], code); i >= 0 {
			return i, true
		}
	}
	return 0, false
}

// Orient turns a cell's indices x and y into its row and column on the screen.
// It also turns them back, and turns Rows and Cols into a height and a width.
func (d Dialect) Orient(x, y int) (row, col int) {
	if d.Transpose {
		return y, x
	}
	return x, y
}

// Board returns the height and width of the board as a player sees it, and how many
// cells of wall lie between it and the map's edge: 1 with Walled, and otherwise 0.
func (d Dialect) Board() (rows, cols, ring int) {
	if d.Walled {
		ring = 1
	}
	rows, cols = d.Orient(d.Rows-2*ring, d.Cols-2*ring)
	return rows, cols, ring
}
