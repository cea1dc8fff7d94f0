package shard

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"netsnake/wire"
)

// Each picture is C's map[ROW][COL] after one tick, less the food.
func TestDialects(t *testing.T) {
	for name, test := range map[string]struct {
		dialect wire.Dialect
		key     int32
		want    string
	}{
		"other values": {wire.Dialect{Rows: 5, Cols: 6, Snake: 7, Head: 9}, 'k', `
			. . . . . .
			. . . . . .
			. 7 7 . . .
			. . 9 . . .
			. . . . . .`},
		"transposed": {wire.Dialect{Rows: 6, Cols: 5, Snake: 1, Head: 3, Transpose: true}, 'k', `
			. . . . .
			. . 1 . .
			. . 1 3 .
			. . . . .
			. . . . .
			. . . . .`},
		"a wall ring": {wire.Dialect{Rows: 7, Cols: 8, Snake: 1, Head: 3, Walled: true, Wall: 4}, 'i', `
			4 4 4 4 4 4 4 4
			4 . . . . . . 4
			4 . . 3 . . . 4
			4 . 1 1 . . . 4
			4 . . . . . . 4
			4 . . . . . . 4
			4 4 4 4 4 4 4 4`},
		"a ring of zeros": {wire.Dialect{Rows: 7, Cols: 7, Snake: 1, Head: 3, Walled: true}, 'w', `
			. . . . . . .
			. . . . . . .
			. . . . . . .
			. . 1 1 3 . .
			. . . . . . .
			. . . . . . .
			. . . . . . .`},
	} {
		t.Run(name, func(t *testing.T) {
			c := config()
			c.Dialect, c.Dialect.Keys = test.dialect, []wire.KeySet{{'i', 'j', 'k', 'l'}}
			m := start(t, c)
			m.frame() // what this leaves in the encoder must not show in the next
			m.input(words(test.key), 0, nil)
			m.step()
			f := m.frame()

			got := strings.NewReplacer("0", ".", "2", ".", "[", "", "]", "").Replace(fmt.Sprint(f.Cells))
			if !slices.Equal(strings.Fields(got), strings.Fields(test.want)) {
				t.Errorf("the map is %s\nwant%s", got, test.want)
			}
			if foods := strings.Count(fmt.Sprint(f.Cells), "2"); foods != 1 {
				t.Errorf("%d foods", foods)
			}
			if got := f.Cells[int(f.HeadX)*c.Dialect.Cols+int(f.HeadY)]; got != c.Dialect.Head {
				t.Errorf("the cell at the head %d,%d holds %d", f.HeadX, f.HeadY, got)
			}
		})
	}
}

func TestRingIsFatalEvenWhenSentAsZeros(t *testing.T) {
	c := config()
	c.Dialect.Walled = true
	m := start(t, c)
	for !m.over() {
		m.step()
	}
	if frames, _ := m.take(); frames[0].HeadY != 28 {
		t.Errorf("the head stopped in column %d of 30, want 28", frames[0].HeadY)
	}
}

func TestRingMustLeaveRoom(t *testing.T) {
	c := config()
	c.Dialect.Rows, c.Dialect.Walled = 6, true
	const want = "inside the wall ring of a 6x30 map, a snake needs 5 to 128 cells each way, and has 4x28"
	if err := c.Validate(); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
