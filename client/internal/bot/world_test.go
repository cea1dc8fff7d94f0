package bot

import (
	"strings"
	"testing"

	"netsnake/client/internal/model"
	"netsnake/game"
)

func TestSteerInWorld(t *testing.T) {
	for name, test := range map[string]struct {
		rows string // O is the player's head, which is going right, and R a rival's
		want game.Direction
	}{
		"to the nearest food":            {".......* ........ .ooO.... ........ ...*....", game.Down},
		"not to food beside a rival":     {"........ ........ .ooO*Rr. ...r.... ........", game.Up},
		"not into a gap that can close":  {"....rrrr ....rrrR .ooO*... ...rrrr. ........", game.Up},
		"not into a pocket for its food": {"...rrr.. ...rrr.. .ooO*r.. ....rr.. ........", game.Down},
	} {
		rows := strings.Fields(test.rows)
		b := model.NewBoard(len(rows), len(rows[0]))
		b.Corner = game.Point{Row: 70, Col: 90}
		for i, char := range strings.Join(rows, "") {
			b.Tiles[i] = model.Tile(strings.IndexRune(".*oOrR", char))
		}
		own := model.Snake{Head: game.Point{Row: 72, Col: 93}, Heading: game.Right, Length: 3}
		if got := SteerInWorld(b, own, 0); got != test.want {
			t.Errorf("%s: went %d, want %d", name, got, test.want)
		}
	}
}
