package epollsrv

import (
	"errors"
	"io"
	"log/slog"
	"time"

	"netsnake/epollsrv/internal/input"
	"netsnake/wire"
)

const (
	// inputRate is 30 times a held key, and a key on every tick of the shortest delay.
	inputRate = 1000 // words a second

	// inputBurst is how far ahead of that rate a client may get.
	inputBurst = time.Second
)

// read takes c's input. Input that comes too fast is left in the socket, which
// costs the loop nothing, loses no key, and soon makes TCP hold the client back.
func (l *loop) read(c *conn) error {
	n, err := c.sock.Read(l.input[:])
	if errors.Is(err, io.EOF) {
		// It may still be reading, so it still gets whole frames and an ending.
		c.peerDone = true
		c.match.End(wire.Left, "it closed the connection")
		return nil
	}
	if err != nil {
		return err
	}

	words := (n + input.WordSize - 1) / input.WordSize
	c.paidBy = max(c.paidBy, l.now) + time.Duration(words)*time.Second/inputRate
	c.muted = c.paidBy > l.now+inputBurst
	if c.muted && !c.flooded {
		c.flooded = true
		l.counts.throttled.Add(1)
		l.log.Log(slog.LevelWarn, "input is too fast", client(c.peer))
	}
	if !c.match.Over() {
		var seen func(int32, bool)
		if l.log.Enabled(slog.LevelDebug) {
			seen = func(word int32, turned bool) {
				l.log.Log(slog.LevelDebug, "key", client(c.peer), slog.Int("code", int(word)), slog.Bool("turned", turned))
			}
		}
		c.match.Input(l.input[:n], l.now, seen)
	}
	return nil
}

// heardAgain is when a muted conn has room for a whole read.
func (c *conn) heardAgain() time.Duration {
	return c.paidBy - inputBurst + readLimit/input.WordSize*time.Second/inputRate
}
