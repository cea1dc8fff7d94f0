package shard

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"netsnake/wire"
)

func TestNamedRooms(t *testing.T) {
	h := newFixture(t)
	host := h.ask(wire.Join{Mode: wire.Arena, Room: "den", Name: "ann"})
	h.join(wire.Arena, "stranger")
	h.ask(wire.Join{Mode: wire.Duel, Room: "den", Name: "bo", Bot: true}).want("Joined{arena normal den 1}", "Roster{[{0 ann} {1 bo true}]}", "Countdown{3}")
	h.ask(wire.Watch{Room: "den"}).want("Joined{arena normal den -1}", "Roster{[{0 ann} {1 bo true}] 1}")
	equal(t, "what a public spectator sees", h.ask(wire.Watch{}).names(), "stranger")
	h.run(delay)
	equal(t, "the host's room", host.names(), "ann bo*")

	first, _ := h.ask(wire.Join{Room: "pit"}), h.ask(wire.Join{Room: "pit"})
	h.ask(wire.Join{Room: "pit"}).want(`Goodbye{full the room "pit" is full}`, "6")
	h.run(2 * time.Second)
	first.leave()
	h.ask(wire.Join{Room: "pit"}).want("Joined{duel normal pit 0}", "Roster{[{0 anonymous}] true}")
}

func TestRefusedRequests(t *testing.T) {
	for want, request := range map[string]wire.Message{
		"a name cannot have the unprintable character U+202E":                                    wire.Join{Name: "a\u202eb"},
		"for the room, a name has 1 to 16 characters":                                            wire.Watch{Room: strings.Repeat("a", 17)},
		"only a duel, an arena or a world has a room":                                            wire.Join{Mode: wire.Solo, Room: "den"},
		"only a duel, an arena or a world can be watched":                                        wire.Watch{Mode: wire.Wrap},
		"nobody is playing in a public duel or arena":                                            wire.Watch{},
		`nobody is playing in the room "den"`:                                                    wire.Watch{Room: "den"},
		`there is no skill "expert" here`:                                                        wire.Join{Room: "den", Skill: "expert"},
		"this server keeps no scores":                                                            wire.Scores{},
		"the board is too small for arena: 6 snakes need a board of 8x8 to start, and have 7x30": wire.Join{Mode: wire.Arena},
	} {
		newFixture(t, func(c *Config) { c.Dialect.Rows = 7 }).ask(request).want("Goodbye{refused "+want+"}", "6")
	}
}

func TestLateReaderGetsTheAteFlag(t *testing.T) {
	h := newFixture(t)
	ann, bo := h.join(wire.Duel, "ann"), h.join(wire.Duel, "bo")
	for h.run(1200 * time.Millisecond); !bo.Snake().Ate && !bo.over(); {
		bo.stalled = false
		bo.serve()
		bo.chase()
		bo.stalled = true
		h.circle(delay, ann)
	}
	bo.stalled = false
	bo.serve()
	equal(t, "the frame", fmt.Sprint(bo.last().Score, bo.last().Ate), "10 true")
}

func TestSpectatorsAreFewAndDoNotKeepARoomForEver(t *testing.T) {
	h := newFixture(t, bots(3))
	ann := h.join(wire.Arena, "ann")
	for range 32 {
		h.ask(wire.Watch{Mode: wire.Arena})
	}
	h.ask(wire.Watch{}).want("Goodbye{full 32 are watching already}", "6")
	ann.leave()
	h.run(29 * time.Second)
	equal(t, "over early", h.clients[1].ended, false)
	h.run(time.Second)
	h.clients[1].want("Goodbye{idle the players have left}", "6")
	equal(t, "rooms", h.Lobby().SharedRooms.Load(), 0)
}

func TestLateGreetingGivesTheSeatBack(t *testing.T) {
	h := newFixture(t)
	late := h.classic(wire.Duel)
	h.run(time.Second)
	late.send(words(wire.Greeting))
	equal(t, "rooms", h.Lobby().SharedRooms.Load(), 0)
	late.send(wire.AppendMessage(nil, wire.Join{Name: "ann"})).want("Joined{duel normal 0}", "Roster{[{0 ann}] true}")
}

func TestPanicClosesOneRoom(t *testing.T) {
	h := newFixture(t)
	ann, bo, other := h.join(wire.Duel, "ann"), h.join(wire.Duel, "bo"), h.join(wire.Arena, "cy")
	ann.input(words('w'), 0, func(int32, bool) { panic("sprung") })
	h.run(2 * delay)
	bo.want("Goodbye{failed the server had a fault}", "6")
	equal(t, "the other room", fmt.Sprint(other.ended, h.Lobby().SharedRooms.Load()), "false 1")
}

func TestTickConcernsNobodyWhoHasLeft(t *testing.T) {
	h := newFixture(t)
	h.join(wire.Arena, "ann")
	for range 50 {
		h.ask(wire.Watch{}).leave() // and its socket lingers
	}
	equal(t, "sessions in a tick", len(h.Upcoming()), 1)
}

func TestRoomNamesThatReadTheSameMeet(t *testing.T) {
	for _, names := range [][2]string{{"Den", "den"}, {"caf\u00e9", "CAFE\u0301"}, {"a  b", "ａ b"}, {"\u1113", "\u1113"}} {
		h := newFixture(t)
		h.ask(wire.Join{Room: names[0], Name: "ann"})
		bo, eye := h.ask(wire.Join{Room: names[1], Name: "bo"}), h.ask(wire.Watch{Room: names[1]})
		equal(t, names[1], bo.names()+", "+eye.names()+" in "+bo.joined.Room, "ann bo, ann bo in "+names[0])
	}
}

func TestNamesWithinARoomDiffer(t *testing.T) {
	for want, names := range map[string][]string{
		"anonymous anonymous 2 anonymous 3":  {"", "", ""},
		"Ann ann 2 ann 2 3":                  {"Ann", "ann", "ann 2"},
		"ann 3 ann ann 4":                    {"ann 3", "ann", "ann"},
		"Cobra x Cobra 2*":                   {"Cobra", "x"},
		"abcdefghijklm no abcdefghijklm 2 x": {"abcdefghijklm no", "abcdefghijklm no", "x"},
	} {
		h := newFixture(t, bots(3))
		for _, name := range names {
			h.join(wire.Arena, name)
		}
		h.run(delay)
		equal(t, "the roster", h.clients[0].names(), want)
	}
}

func TestNumberedNameIsFreedAndIsNotRanked(t *testing.T) {
	h := newFixture(t)
	first, second := h.join(wire.Arena, "ann"), h.join(wire.Arena, "ann")
	first.leave()
	equal(t, "the roster", h.join(wire.Arena, "ann").names(), "ann ann 2")
	equal(t, "the name for the leaderboard", second.Name(), "ann")
}

// BenchmarkJoinPublicDuel should cost the same however many duels are going on.
func BenchmarkJoinPublicDuel(b *testing.B) {
	for _, duels := range []int{300, 3000} {
		b.Run(fmt.Sprint(duels), func(b *testing.B) {
			h := newFixture(b)
			for range 2 * duels {
				h.classic(wire.Duel).send(words('d'))
			}
			for b.Loop() {
				p := newPeer(h.Shard, wire.Duel, 0)
				p.input(words('d'), 0, nil)
				h.Enter(p.Session, 0, 0)
				h.Close(p.Session)
			}
		})
	}
}
