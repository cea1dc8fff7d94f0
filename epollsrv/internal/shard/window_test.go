package shard

import (
	"testing"
	"time"

	"netsnake/wire"
)

func TestACrashAndANewLifeDoNotSendTheWindowAfresh(t *testing.T) {
	n := newNetwork(t, 3)
	p := n.joinWorld("ann", near)
	n.runUntil("she has a window", func() bool { return p.resets > 0 })
	n.runUntil("she has crashed", p.benched)
	p.Ready(wire.Ready{})
	n.run(time.Second)
	equal(t, "her seat", p.Seat(), 0)
	equal(t, "her length", p.snake().Length, 3)
	equal(t, "resets", p.resets, 1)
}
