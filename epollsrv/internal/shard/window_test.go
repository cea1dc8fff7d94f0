package shard

import (
	"testing"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

func TestACrashAndANewLifeDoNotSendTheWindowAfresh(t *testing.T) {
	n := newNetwork(t, 3)
	p := n.joinWorld("ann", near)
	n.runUntil("she has a window", func() bool { return p.resets > 0 })
	n.runUntil("she has crashed", p.waiting)
	p.Ready(wire.Ready{})
	n.run(time.Second)
	equal(t, "her seat", p.Seat(), 0)
	equal(t, "her length", p.snake().Length, 3)
	equal(t, "resets", p.resets, 1)
}

// A window of frames stands still on each turn, so it lags behind a snake that zigzags.
func TestAZigzagToTheWallKeepsTheHeadInTheFrame(t *testing.T) {
	for seed := range uint64(8) {
		h := newFixture(t, func(c *Config) { c.Seed = &seed })
		c := h.classic(wire.World).send(words('x'))
		for c.Snake().Fate != game.Playing || c.Snake().Frozen > 0 {
			h.run(delay)
		}
		forward, d := c.Snake().Heading, h.config.Dialect
		for tick := 0; !c.ended; tick++ {
			c.send(words(int32("wasd"[(forward+[]game.Direction{1, 0, 3, 0}[tick%4])%4])))
			h.run(delay)
			if f := c.last(); f.HeadY < 0 || int(f.HeadY) >= d.Cols || f.Cells[int(f.HeadX)*d.Cols+int(f.HeadY)] != d.Head {
				t.Fatalf("with seed %d, a frame has the head at %d,%d", seed, f.HeadX, f.HeadY)
			}
		}
	}
}
