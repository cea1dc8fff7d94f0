package shard

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"netsnake/wire"
)

func TestTheListHasPublicRoomsAndThoseThatAreListed(t *testing.T) {
	h := newFixture(t, bots(3))
	h.join(wire.Solo, "solo")
	h.ask(wire.Join{Room: "secret"})
	club := h.ask(wire.Join{Mode: wire.Arena, Room: "Club", Listed: true})
	h.join(wire.Duel, "ann")
	h.join(wire.Duel, "bob")
	h.ask(wire.Watch{Room: "club"})
	want := wire.Rooms{Players: 6, Rooms: []wire.Room{
		{ID: 3 << 8, Mode: wire.Duel, People: 2, Full: true},
		{ID: 2 << 8, Mode: wire.Arena, Name: "Club", People: 1, Spectators: 1},
	}}
	h.ask(wire.Rooms{}).want(brief(want), brief(wire.Goodbye{Reason: wire.Answered, Text: "it asked for the rooms"}), "6")

	equal(t, "room joined by its ID", h.ask(wire.Join{ID: 2 << 8}).Seat().Room(), club.Seat().Room())
	equal(t, "mode watched by its ID", h.ask(wire.Watch{ID: 3 << 8}).joined.Mode, wire.Duel)
	h.ask(wire.Join{ID: 3 << 8}).want(brief(wire.Goodbye{Reason: wire.Full, Text: "the duel is full"}), "6")
	for _, request := range []wire.Message{wire.Join{ID: 1 << 8}, wire.Watch{ID: 1 << 8}, wire.Join{ID: -5}} { // the first is the secret one's
		h.ask(request).want(brief(wire.Goodbye{Reason: wire.Refused, Text: "that room has closed"}), "6")
	}

	h.run(2 * time.Minute)
	if diff := cmp.Diff(wire.Rooms{}, h.Lobby().Directory()); diff != "" {
		t.Errorf("when all have gone (-want +got):\n%s", diff)
	}
}

func TestTheListIsCapped(t *testing.T) {
	h := newFixture(t)
	for i := range 400 {
		h.ask(wire.Join{Room: fmt.Sprint(i), Listed: true})
	}
	h.ask(wire.Join{Room: "399"})
	h.run(time.Second + delay)
	list := h.Lobby().Directory()
	equal(t, "rooms", len(list.Rooms), 100)
	equal(t, "more", list.More, 300)
	equal(t, "the busiest", list.Rooms[0].Name, "399")
}
