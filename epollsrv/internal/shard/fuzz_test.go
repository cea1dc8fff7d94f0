package shard

import (
	"slices"
	"testing"
	"time"

	"netsnake/wire"
)

// FuzzRooms has a few clients send anything, stall, leave and come back. Whatever
// they do, nothing may panic, and a classic client must be able to draw its frames.
func FuzzRooms(f *testing.F) {
	f.Add([]byte("\x00\x11\x22\x33\x7f\x7f\x48\x59\x7f\x60\x7f\x7f\x7f\x71\x7f"), `{"type":"join","mode":"arena"}`, uint64(1))
	f.Add([]byte("\x10\x11\x12\x7f\x51\x7f\x60\x7f\x7f\x10\x7f\x7f\x7f"), `{"type":"join","room":"뱀","name":"a b","bot":true}`, uint64(2))
	f.Add([]byte("\x20\x21\x12\x7f\x7f\x44\x7f\x60\x7f\x7f\x7f\x7f"), `{"type":"watch"}`, uint64(3))
	f.Add([]byte("\x00\x01\x32\x33\x34\x35\x36\x37\x7f\x7f\x7f\x7f\x7f\x7f\x7f\x7f\x10"), `{"type":"scores"}`, uint64(4))
	f.Fuzz(func(t *testing.T, script []byte, message string, seed uint64) {
		h := newFixture(t, bots(int(seed%7)), func(c *Config) {
			c.Seed, c.BotWait, c.Dialect.Rows, c.Dialect.Cols, c.Scores = &seed, time.Second, 8, 10, func() []byte { return nil }
		})
		var slots [8]*client
		for i, step := range script[:min(len(script), 200)] {
			c := &slots[step%8]
			switch action := step >> 4 % 8; {
			case action == 7:
				h.run(time.Duration(1+step%16) * 70 * time.Millisecond)
			case action == 0:
				*c = h.classic([]wire.Mode{wire.Duel, wire.Arena}[step>>3%2]).send(words(int32(step)))
			case action == 1:
				*c = h.classic(wire.Arena).send(append(words(wire.Greeting, int32(-len(message))), message...))
			case action == 2 || action == 3:
				*c = h.join([]wire.Mode{wire.Duel, wire.Arena}[action-2], "")
			case *c == nil:
			case action == 4:
				(*c).send(words(int32("wasd"[i%4])))
			case action == 5:
				(*c).stalled = !(*c).stalled
				(*c).serve()
			default:
				(*c).leave()
			}
		}
		for _, c := range h.clients {
			c.stalled = false
			c.leave()
			if crash := c.Ending.Panic; crash != "" || !c.ended {
				t.Fatalf("ended %t after %q: %s", c.ended, c.heard, crash)
			}
			c.checkFrames()
			if slices.ContainsFunc(c.roster.Players, func(p wire.Player) bool { return wire.CheckName(p.Name) != nil }) {
				t.Fatalf("the roster is %#v", c.roster)
			}
		}
		equal(t, "rooms", h.Lobby().SharedRooms.Load()+h.Lobby().PublicArenas.Load(), 0)
		for _, c := range h.clients {
			h.Close(c.Session)
		}
		_, timers := h.Deadline()
		equal(t, "rooms or timers in the end", len(slices.Collect(h.Lobby().Rooms())) > 0 || timers, false)
	})
}

func (c *client) checkFrames() {
	d, head, score := c.fixture.config.Dialect, c.fixture.config.Dialect.Head, int32(0)
	if c.joined.Mode.Shared() {
		head = wire.SnakeCell(c.joined.Snake) + 1
	}
	for i, f := range c.frames {
		switch {
		case f.Ate != (f.Score > score):
		case !c.Greeted && slices.ContainsFunc(f.Cells, func(v int32) bool { return wire.IsSolid(v) && v != d.Snake }):
		case f.HeadX < 0 && c.Greeted || f.HeadX >= 0 && f.Cells[int(f.HeadX)*d.Cols+int(f.HeadY)] == head:
			score = f.Score
			continue
		}
		c.fixture.t.Fatalf("after %q, frame %d is %+v", c.heard, i, f)
	}
}
