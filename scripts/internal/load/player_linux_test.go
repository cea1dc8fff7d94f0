package load

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"netsnake/wire"
)

var dialect = wire.DefaultDialect()

// frame shows a snake of one cell in the top row, with a delay of 100 ms.
func frame(col int, changes ...func(*wire.Frame)) []byte {
	f := wire.Frame{Cells: make([]int32, dialect.Rows*dialect.Cols), HeadY: int32(col), Delay: 100}
	f.Cells[col], f.Cells[len(f.Cells)-1] = 1, wire.Food
	for _, change := range changes {
		change(&f)
	}
	return f.Append(nil)
}

func TestBadFrames(t *testing.T) {
	const disagree = "a frame's score, length and ate flag disagree"
	for _, test := range []struct {
		second []byte
		want   string
	}{
		{frame(1), "<nil>"},
		{frame(1, func(f *wire.Frame) { f.Score, f.Ate, f.Cells[0] = 10, true, 1 }), "<nil>"},
		{wire.AppendWord(nil, wire.GameOver), "game over"},
		{wire.AppendWord(nil, 24), "a frame's length is 24, not 2420"},
		{frame(1, func(f *wire.Frame) { f.HeadX = 1 }), "a frame's head is not on a snake"},
		{frame(1, func(f *wire.Frame) { f.HeadX = -1 }), "a frame's head is not on a snake"},
		{frame(1, func(f *wire.Frame) { f.Cells[300] = wire.Food }), "a frame does not show one food"},
		{frame(1, func(f *wire.Frame) { f.Delay = 0 }), "a frame has no delay"},
		{frame(1, func(f *wire.Frame) { f.Score, f.Cells[0] = 10, 1 }), disagree},
		{frame(1, func(f *wire.Frame) { f.Score, f.Ate = 10, true }), disagree},
		{frame(1, func(f *wire.Frame) { f.Cells[300] = 1 }), disagree},
	} {
		var p player
		if err := p.consume(&dialect, slices.Concat(frame(0), test.second), 1, new(stats)); fmt.Sprint(err) != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestTiming(t *testing.T) {
	var p player
	count := new(stats)
	for _, read := range []struct {
		millis int
		b      []byte
	}{
		{1000, frame(0)},
		{1100, frame(1)[:3]},
		{1102, frame(1)[3:]},                      // 2 ms late
		{1201, frame(2)},                          // 1 ms early
		{1404, slices.Concat(frame(3), frame(5))}, // 3 ms late, over two intervals
	} {
		if err := p.consume(&dialect, read.b, time.Duration(read.millis)*time.Millisecond, count); err != nil {
			t.Fatal(err)
		}
	}
	if got := fmt.Sprint(count.Moves, count.Jumps, count.Bunched, count.percentile(50), count.percentile(99), count.Worst); got != "5 1 1 2.01ms 3.01ms 3ms" {
		t.Errorf("frames, jumps, bunched, p50, p99 and worst are %s", got)
	}
	if drift, known := p.drift(); !known || math.Abs(drift-0.01) > 1e-9 {
		t.Errorf("the drift is %v, want 4 ms in 400", drift)
	}
}
