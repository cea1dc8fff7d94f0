package shard

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/wire"
)

func checkKeys(c *Config) { c.ChecksKeys = true }

func (p *livePlayer) rosterNames() string {
	var names []string
	for _, player := range p.roster.Players {
		names = append(names, player.Name)
	}
	return strings.Join(names, " ")
}

func TestNobodyIsMatchedWhileTheirLinkIsDown(t *testing.T) {
	for _, wait := range []time.Duration{0, 500 * ms, 2 * time.Second, 5 * time.Second} {
		n := newNetwork(t, 1, checkKeys)
		ann := n.join(wire.Join{Mode: wire.Duel, Name: "ann"}, route{key: 'A'})
		n.run(2 * time.Second)
		ann.downUntil = n.now + time.Hour
		n.run(wait)
		bob := n.join(wire.Join{Mode: wire.Duel, Name: "bob"}, route{key: 'B'})
		n.run(20 * time.Second)
		equal(t, fmt.Sprint("after ", wait), fmt.Sprint(bob.roster.Waiting, len(n.scores)), "true 0")
	}
}

func TestADuelStartsWhenTheLinkIsBack(t *testing.T) {
	n := newNetwork(t, 1)
	ann := n.join(wire.Join{Mode: wire.Duel, Name: "ann"}, near)
	n.run(time.Second)
	ann.downUntil = n.now + 5*time.Second
	n.run(2 * time.Second)
	bob := n.join(wire.Join{Mode: wire.Duel, Name: "bob"}, near)
	n.runUntil("the start", func() bool { return bob.rosterNames() == "ann bob" && !bob.roster.Waiting })
	equal(t, "her link is back", n.now >= ann.downUntil, true)
}

func TestARivalsNameShowsOnceTheDuelCounts(t *testing.T) {
	n := newNetwork(t, 1, checkKeys)
	ann := n.join(wire.Join{Mode: wire.Duel, Name: "ann"}, route{key: 'A'})
	n.run(time.Second)
	n.join(wire.Join{Mode: wire.Duel, Name: "bob"}, route{key: 'B'})
	n.run(500 * ms)
	equal(t, "in the countdown", ann.rosterNames(), "ann ?")
	n.runUntil("the name", func() bool { return ann.rosterNames() == "ann bob" })
	ann.Leave()
	n.run(time.Second)
	equal(t, "the winner of the rated duel", n.scores[0].Duel.Winner, 1)
}

// winADuel has the first of two win one in a series.
func (n *network) winADuel(winner wire.Join, r route) (first, second *livePlayer) {
	winner.Mode, winner.Room, winner.Stay = wire.Duel, "den", true
	first = n.join(winner, r)
	first.steer = hugWalls
	n.run(50 * ms)
	second = n.gather(wire.Join{}, "bob")[0]
	n.runToStage(second, wire.Gathering)
	return first, second
}

func TestANamelessNewcomerGetsNobodysPoints(t *testing.T) {
	n := newNetwork(t, 1)
	first, bob := n.winADuel(wire.Join{}, near)
	first.Leave()
	n.run(time.Second)
	n.gather(wire.Join{}, "")
	equal(t, "the standings", bob.table(), "gathering 2/5: anonymous~=1 bob!#1 anonymous 2+#2")
}

func TestAnotherKeyUnderTheSameNameGetsNoPoints(t *testing.T) {
	n := newNetwork(t, 1, checkKeys)
	mina, bob := n.winADuel(wire.Join{Name: "mina"}, route{key: 'M'})
	mina.vanish()
	mina.downUntil = n.now + 5*time.Second
	n.run(3 * time.Second)
	n.join(wire.Join{Room: "den", Stay: true, Name: "Mina"}, route{key: 'X'})
	n.run(10 * time.Second)
	equal(t, "the standings", bob.table(), "gathering 2/5: mina!#1=1 bob#2 Mina 2+#3")
	equal(t, "her link", mina.Status().Connection, bob.Status().Connection)
}

func TestOneAddressCannotKeepEverySpectatorsSeat(t *testing.T) {
	n := newNetwork(t, 1)
	n.join(wire.Join{Mode: wire.World, Stay: true}, near)
	n.run(100 * ms)
	watch := func(origin uint64) *livePlayer {
		p := n.join(wire.Watch{Mode: wire.World}, route{origin: origin})
		n.run(10 * ms)
		return p
	}
	var crowd []*livePlayer
	for range 32 {
		crowd = append(crowd, watch(1))
	}
	equal(t, "one more from there", watch(1).goodbye.Text, "32 are watching already")
	newcomer := watch(2)
	n.run(time.Second)
	equal(t, "the newcomer", newcomer.goodbye, wire.Goodbye{})
	staying := slices.DeleteFunc(crowd, func(p *livePlayer) bool { return p.goodbye.Text == "its seat has gone to a newcomer" })
	equal(t, "what is left of the crowd", len(staying), 31)
}

func TestAPlayerWhoWasSentAwayUnheardLearnsWhy(t *testing.T) {
	n, p := playing(t)
	s, banned := p.pipe.session, wire.Goodbye{Reason: wire.Banned, Text: "you are banned"}
	p.downUntil = n.now + 10*time.Second
	p.vanish()
	n.run(5 * time.Second)
	n.End(s, banned)
	n.Close(s)
	n.runUntil("the end", p.closed)
	equal(t, "the goodbye", p.goodbye, banned)
}

func TestRoomsThatReadTheSameAreOne(t *testing.T) {
	h := newFixture(t)
	ann, bob := h.ask(wire.Join{Room: "Denㅋㅋ"}), h.ask(wire.Join{Room: "denㅋㅋ"})
	equal(t, "the same room", ann.Seat().Room(), bob.Seat().Room())
}
