package wire_test

import (
	"testing"
	"time"

	"netsnake/wire"
)

func TestScaledDelaysStayWholeAndInRange(t *testing.T) {
	for _, test := range []struct {
		speed    wire.Speed
		from, to int64
	}{{wire.Normal, 300, 300}, {wire.Slow, 300, 450}, {wire.Fast, 300, 180}, {wire.Fast, 81, 49}, {wire.Fast, 1, 1}, {wire.Slow, 9000, 10_000}} {
		if got := test.speed.Scale(time.Duration(test.from) * time.Millisecond); got.Microseconds() != 1000*test.to {
			t.Errorf("%d ms at %s is %v, want %d ms", test.from, test.speed, got, test.to)
		}
	}
}
