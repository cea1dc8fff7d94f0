package shard

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"netsnake/wire"
)

func TestBotsMakeRoomOnACrowdedBoard(t *testing.T) {
	for seed := range uint64(50) {
		h := newFixture(t, bots(6), func(c *Config) { c.Dialect.Rows, c.Dialect.Cols, c.Seed = 8, 8, &seed })
		first := h.join(wire.Arena, "")
		h.ask(wire.Watch{})
		first.leave()
		h.run(5 * time.Second)
		ann := h.join(wire.Arena, "ann")
		h.run(2 * time.Second)
		if ann.last().HeadX < 0 {
			t.Fatalf("with seed %d she has no place among %s", seed, ann.names())
		}
	}
}

func TestBotsKeepTheArenaFullButNobodyOut(t *testing.T) {
	h := newFixture(t, bots(3))
	ann := h.join(wire.Arena, "a")
	equal(t, "alone", ann.names(), "a Boa* Cobra*")
	equal(t, "the first frame", ann.cells(), "[2:3 16:2 17:1 18:2 19:1 20:2 21:1]")
	equal(t, "two", h.join(wire.Arena, "b").names(), "a b Cobra*")
	for name := range strings.FieldsSeq("c d e f") {
		h.join(wire.Arena, name)
	}
	equal(t, "the seventh", h.join(wire.Arena, "g").names(), "g Boa* Cobra*")
	h.run(delay)
	equal(t, "the first room", ann.names(), "a b c d e f")

	for _, c := range h.clients[1:] {
		c.leave()
	}
	h.run(delay)
	equal(t, "after they have left", fmt.Sprint(ann.names(), h.Lobby().SharedRooms.Load()), "a Boa* Cobra*1")
	h.run(time.Minute)
	equal(t, "rooms in the end", h.Lobby().SharedRooms.Load()+h.Lobby().PublicArenas.Load(), 0)
}

func TestLeaversSnakeGoesOnTheNextTick(t *testing.T) {
	h := newFixture(t)
	ann, bo := h.join(wire.Arena, "ann"), h.join(wire.Arena, "bo")
	h.run(1200 * time.Millisecond)
	bo.send(wire.AppendMessage(nil, wire.Pause{Paused: true})).want("Pause{false}")
	bo.leave()
	h.run(delay)
	equal(t, "the next frame", ann.names()+ann.cells(), "ann[2:3 16:2 17:1]")
	ann.leave()
	equal(t, "rooms", h.Lobby().SharedRooms.Load(), 0)
}

func TestBotWaitsBeforeItTakesADeadPlayersSeat(t *testing.T) {
	h := newFixture(t, bots(1))
	ann, eye := h.join(wire.Arena, "ann"), h.ask(wire.Watch{})
	for !ann.ended {
		h.run(delay)
	}
	h.run(2*time.Second - delay)
	equal(t, "meanwhile", eye.names(), "")
	h.run(delay)
	equal(t, "then", eye.names(), "Adder*")
}

func TestWithNoPlaceYetOnlyAGreetedClientGetsFrames(t *testing.T) {
	for want, first := range map[string][]byte{"[]": words(0), "[-1]": wire.AppendMessage(words(wire.Greeting), wire.Join{})} {
		var sixth *client
		for seed := uint64(0); sixth == nil || sixth.Playing(); seed++ {
			if seed == 1000 {
				t.Fatal("every snake always finds a place at once")
			}
			h := newFixture(t, func(c *Config) { c.Dialect.Rows, c.Dialect.Cols, c.Seed = 8, 8, &seed })
			for range 5 {
				h.join(wire.Arena, "")
			}
			sixth = h.classic(wire.Arena).send(first)
		}
		var heads []int32
		for _, f := range sixth.frames {
			heads = append(heads, f.HeadX)
		}
		equal(t, "heads before it has a place", fmt.Sprint(heads), want)
		sixth.fixture.run(time.Minute)
		equal(t, "a head afterwards", sixth.last().HeadX >= 0, true)
	}
}
