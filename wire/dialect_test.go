package wire_test

import (
	"strings"
	"testing"

	"netsnake/wire"
)

func TestDefaultDialect(t *testing.T) {
	d := wire.DefaultDialect()
	if err := d.Validate(); err != nil || d.FrameLength() != 2420 {
		t.Errorf("frame length %d, error %v", d.FrameLength(), err)
	}
	for want, codes := range []string{"wW\x48", "aA\x4b", "sS\x50", "dD\x4d"} {
		for _, code := range codes {
			if got, ok := d.Direction(code); !ok || got != want {
				t.Errorf("Direction(%d) = %d, %v; want %d", code, got, ok, want)
			}
		}
	}
	if _, ok := d.Direction('w' + 256); ok {
		t.Error("a word matched a key by its low byte")
	}
}

func TestTheEarlierKeySetDecides(t *testing.T) {
	d := wire.Dialect{Keys: []wire.KeySet{{'s', 1, 2, 3}, {'w', 'a', 's', 'd'}}}
	if got, _ := d.Direction('s'); got != 0 {
		t.Errorf("s is direction %d, want 0", got)
	}
}

func TestValidate(t *testing.T) {
	for want, spoil := range map[string]func(*wire.Dialect){
		"4x30":           func(d *wire.Dialect) { d.Rows = 4 },
		"20x129":         func(d *wire.Dialect) { d.Cols = 129 },
		"snake=0":        func(d *wire.Dialect) { d.Snake = 0 },
		"head=2":         func(d *wire.Dialect) { d.Head = 2 },
		"wall=2":         func(d *wire.Dialect) { d.Walled, d.Wall = true, 2 },
		"no keys":        func(d *wire.Dialect) { d.Keys = nil },
		"-1 is negative": func(d *wire.Dialect) { d.Keys[2][3] = -1 },
		"119 is given":   func(d *wire.Dialect) { d.Keys[0][2] = 'w' },
	} {
		d := wire.DefaultDialect()
		spoil(&d)
		if err := d.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
