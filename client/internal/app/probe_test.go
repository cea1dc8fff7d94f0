package app

import (
	"context"
	"fmt"
	"net"
	"strings"
	"testing"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/classic"
	"netsnake/wire"
)

// oneMove returns a whole game on 60 cells, in which the snake moves right once.
func oneMove(row int, snake ...int32) (game []byte) {
	const cols = 10
	for tail := range 2 {
		f := wire.Frame{Cells: make([]int32, 60), HeadX: int32(row), HeadY: int32(tail + len(snake) - 1)}
		copy(f.Cells[row*cols+tail:], snake)
		game = f.Append(game)
	}
	return wire.AppendWord(game, wire.GameOver)
}

func TestProbe(t *testing.T) {
	const note = "netsnake: note: frames do not show a wall ring of zeros, or the key codes"
	for name, test := range map[string]struct {
		game   []byte
		stated classic.Stated
		want   string // the output, the notes and the error
	}{
		"one dialect": {game: oneMove(3, 7, 7, 9), want: "--rows 6 --cols 10 --cells snake=7,head=9\n" + note + "\n<nil>"},
		"a body of mixed values": {game: oneMove(3, 5, 4, 3), want: "--rows 6 --cols 10 --cells snake=3,head=3\n" +
			note + ", nor one value for the snake's body, so snake= repeats head=\n<nil>"},
		"several": {game: oneMove(0, 1, 1, 1, 1, 1, 1), want: "--rows 6 --cols 10 --cells snake=1,head=1\n--rows 5 --cols 12 --cells snake=1,head=1\n" +
			"the frames fit these 2 dialects (tell them apart with --rows, --cols or --transpose)"},
		"several, told apart": {
			game:   oneMove(0, 1, 1, 1),
			stated: classic.Stated{HasRows: true, Dialect: wire.Dialect{Rows: 5}},
			want:   "--rows 5 --cols 12 --cells snake=1,head=1\n" + note + "\n<nil>",
		},
		"the wrong size": {
			game:   oneMove(3, 1, 1, 1),
			stated: classic.Stated{HasRows: true, Dialect: wire.Dialect{Rows: 10}},
			want:   "the frames do not fit the size given (leave out --rows, --cols and --header)",
		},
		"a map that shrinks": {game: append(oneMove(0, 1, 1, 1)[:264], (&wire.Frame{Cells: make([]int32, 25)}).Append(nil)...), want: "the server's map changed from 60 cells to 25"},
		"none":               {game: oneMove(3, 1, 0, 0), want: "no dialect fits: under every board size, the head is off the map or not on a solid cell"},
	} {
		t.Run(name, func(t *testing.T) {
			client, server := net.Pipe()
			go func() { _, _ = server.Write(test.game) }()
			dial := func(context.Context, link.Target) (net.Conn, error) { return client, nil }
			var out, notes strings.Builder
			config := Config{Dial: dial}
			config.Request.Stated = test.stated
			err := config.Probe(t.Context(), &out, &notes)
			if got := fmt.Sprint(out.String(), notes.String(), err); got != test.want {
				t.Errorf("got\n%s\nwant\n%s", got, test.want)
			}
		})
	}
}
