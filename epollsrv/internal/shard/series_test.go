package shard

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
)

// gather has the first name open the room "den", and the others join it one by one.
func (n *network) gather(opening wire.Join, names ...string) (people []*livePlayer) {
	for _, name := range names {
		opening.Name, opening.Room, opening.Stay = name, "den", true
		people = append(people, n.join(opening, near))
		opening = wire.Join{}
		n.run(50 * time.Millisecond)
	}
	n.run(200 * time.Millisecond)
	return people
}

// table puts the standings in a line. After a name, ! is the host, + ready, * playing, # its place in the queue and ~ away.
func (p *livePlayer) table() string {
	s := p.standings
	line := fmt.Sprintf("%s %d/%d:", s.Stage, s.Round, s.Rounds)
	for _, person := range s.People {
		line += " " + person.Name
		for i, has := range []bool{person.Host, person.Ready && !person.Playing, person.Playing, person.Away} {
			if has {
				line += "!+*~"[i : i+1]
			}
		}
		if person.Queue > 0 {
			line += fmt.Sprint("#", person.Queue)
		}
		if person.Points > 0 {
			line += fmt.Sprint("=", person.Points)
		}
	}
	return line
}

func (n *network) runToStage(p *livePlayer, stage wire.Stage) {
	n.t.Helper()
	n.runUntil(string(stage), func() bool { return p.standings.Stage == stage })
}

func ready(people ...*livePlayer) {
	for _, p := range people {
		p.Ready(wire.Ready{})
	}
}

func TestTheWinnerOfADuelStaysOn(t *testing.T) {
	n := newNetwork(t, 1)
	people := n.gather(wire.Join{Mode: wire.Duel, Rounds: 3}, "ann", "bob", "cy")
	ann, bob, cy := people[0], people[1], people[2]
	projector := n.join(wire.Watch{Room: "DEN", Stay: true}, near)
	bob.steer = hugWalls
	ready(ann, bob)
	n.run(time.Minute)
	equal(t, "before all are ready", projector.table(), "gathering 1/3: ann!+#1 bob+#2 cy#3")

	ready(cy)
	n.runToStage(cy, wire.Playing)
	equal(t, "round 1", cy.table(), "playing 1/3: ann!* bob* cy+#1")
	n.runToStage(cy, wire.Gathering)
	equal(t, "after it", cy.table(), "gathering 2/3: bob#1=1 ann!#3 cy+#2")
	equal(t, "the loser's result", ann.result.Cause, wire.HitWall)
	equal(t, "the winner, to one who waited", cy.result.Duel.Winner.Name, "bob")

	ready(bob)
	n.restart()
	n.runToStage(cy, wire.Playing)
	equal(t, "round 2", cy.table(), "playing 2/3: bob*=1 ann!#1 cy*")
	n.runToStage(cy, wire.Gathering)

	ready(ann, cy) // the winner is not, so after a while the others play
	since := n.now
	n.runToStage(cy, wire.Playing)
	equal(t, "round 3", cy.table(), "playing 3/3: bob#1=2 ann!* cy*")
	equal(t, "the wait", (n.now - since).Round(time.Second), 15*time.Second)
	n.run(2 * time.Second)
	ann.Leave()
	n.runToStage(projector, wire.Podium)
	equal(t, "the end", projector.table(), "podium 3/3: bob!#2=2 cy#1=1")
	equal(t, "games that the projector saw end", len(projector.results), 3)

	ready(bob, cy)
	since = n.now
	n.runToStage(projector, wire.Playing)
	equal(t, "the next series", projector.table(), "playing 1/3: bob!* cy*")
	equal(t, "the podium's time", (n.now - since).Round(time.Second), 6*time.Second)
}

func TestTheSeventhInAnArenaTakesItsTurn(t *testing.T) {
	n := newNetwork(t, 2)
	people := n.gather(wire.Join{Mode: wire.Arena}, strings.Fields("a b c d e f g")...)
	last := people[6]
	equal(t, "at first", last.table(), "playing 1/3: a!* b* c* d* e* f* g+#1")
	n.runUntil("the seventh plays", func() bool { return !last.waiting() })
	n.run(20 * time.Second)
	for _, p := range people {
		if p.closed() || !p.waiting() || len(p.results) != 1 {
			t.Errorf("%+v has the results %+v, and the goodbye %+v", p.joined, p.results, p.goodbye)
		}
	}
}

func TestANamedWorldPlaysTimedRoundsToAPodium(t *testing.T) {
	n := newNetwork(t, 3)
	people := n.gather(wire.Join{Mode: wire.World, Rounds: 2, Seconds: 20}, "ann", "bob", "cy")
	ann, bob, cy := people[0], people[1], people[2]
	cy.steer = chaseFood
	bob.Ready(wire.Ready{Start: true})
	n.run(time.Minute)
	equal(t, "after a guest has asked to start", ann.table(), "gathering 1/2: ann! bob+ cy")

	ann.Ready(wire.Ready{Start: true})
	n.runToStage(ann, wire.Playing)
	since := n.now
	n.runToStage(ann, wire.Gathering)
	equal(t, "the round's time", (n.now - since).Round(time.Second), 20*time.Second)
	first := cy.result.Score
	equal(t, "the leader", ann.standings.People[0], wire.Standing{Name: "cy", Points: first, Gained: first})

	cy.Leave()
	n.run(time.Second)
	equal(t, "the leader is away", ann.standings.People[0].Away, true)
	cy = n.gather(wire.Join{}, "CY")[0]
	cy.steer = chaseFood
	ready(ann, bob)
	n.runToStage(cy, wire.Podium)
	equal(t, "the winner", cy.standings.People[0], wire.Standing{Name: "CY", Points: first + cy.result.Score, Gained: cy.result.Score, You: true})
	equal(t, "scores for the leaderboard", len(n.scores), 0)
}

func TestClientsThatCannotStayPlayInASeries(t *testing.T) {
	h := newFixture(t)
	old := func(name string) *client { return h.ask(wire.Join{Room: "den", Name: name}) }
	host := newPeer(h.Shard, wire.Solo, 0)
	h.clients, host.Conn = append(h.clients, &client{peer: host, fixture: h, stalled: true}), 0
	h.clients[0].send(wire.AppendMessage(words(wire.Greeting), wire.Join{Mode: wire.Duel, Room: "den", Name: "host", Live: true, Stay: true}))

	ann := old("ann")
	equal(t, "ann's seat", ann.joined, wire.Joined{Mode: wire.Duel, Speed: wire.Normal, Room: "den"})
	old("bob").want(brief(wire.Goodbye{Reason: wire.Full, Text: `the room "den" is full`}), "6")
	for !ann.ended {
		h.clients[0].send(words(0))
		h.run(delay)
	}
	equal(t, "ann had a result", strings.HasPrefix(ann.heard[len(ann.heard)-2], "Result"), true)
	equal(t, "the host", h.clients[0].State, session.Seated)
	equal(t, "bob, whose turn it now is", old("bob").joined.Room, "den")
}

func TestAListenerCanLeadToANamedRoom(t *testing.T) {
	h := newFixture(t)
	ann := h.ask(wire.Join{Mode: wire.World, Room: "Den", Name: "ann"})
	c := &client{peer: peer{Session: h.Open(session.Listener{Mode: wire.World, Room: "den"}, 0), shard: h.Shard}, fixture: h}
	c.Conn, h.clients = int32(len(h.clients)), append(h.clients, c)
	h.run(time.Second)
	if len(c.frames) == 0 || c.Seat().Room() != ann.Seat().Room() {
		t.Errorf("the classic client has had %d frames, in the room %q", len(c.frames), c.Seat().Room().Name())
	}
}

func TestARoomWithNoGameClosesAfterAnHour(t *testing.T) {
	n := newNetwork(t, 1, func(c *Config) { c.Delay = 150 * time.Millisecond })
	p := n.gather(wire.Join{Mode: wire.Duel}, "ann")[0]
	p.checksBoard = false
	n.run(59 * time.Minute)
	equal(t, "closed", p.closed(), false)
	n.run(2 * time.Minute)
	equal(t, "goodbye", p.goodbye, wire.Goodbye{Reason: wire.Idle, Text: "no game started within 60 minutes"})
}

func TestASeriesOutOfRangeIsRefused(t *testing.T) {
	h := newFixture(t)
	h.ask(wire.Join{Room: "den", Rounds: 100}).want(brief(wire.Goodbye{Reason: wire.Refused, Text: "a series has 1 to 99 rounds"}), "6")
	h.ask(wire.Join{Room: "den", Seconds: -1}).want(brief(wire.Goodbye{Reason: wire.Refused, Text: "a round has 1 to 3600 seconds"}), "6")
}

func TestADuelThatLostItsPlayersInTheCountdownWaitsAnHour(t *testing.T) {
	for _, leavers := range []int{1, 2} {
		n := newNetwork(t, 1)
		people := n.gather(wire.Join{Mode: wire.Duel}, "ann", "bob", "cy")
		n.runToStage(people[0], wire.Gathering) // a draw, since nobody steers
		ready(people[0])
		n.runToStage(people[0], wire.Playing)
		people[1], people[2] = people[2], people[1] // bob is not ready, and comes last
		for _, p := range people[:leavers] {
			p.Leave()
		}
		n.run(time.Second)
		for _, p := range people {
			p.checksBoard = false
		}
		n.run(61 * time.Minute)
		equal(t, "goodbye", people[leavers].goodbye, wire.Goodbye{Reason: wire.Idle, Text: "no game started within 60 minutes"})
	}
}

func TestClientsThatCannotStayLeaveTheWinnerItsSeatForAWhile(t *testing.T) {
	n := newNetwork(t, 1)
	people := n.gather(wire.Join{Mode: wire.Duel}, "ann", "bob")
	ann, bob := people[0], people[1]
	ann.steer = hugWalls
	n.runToStage(ann, wire.Gathering)
	bob.Leave()
	visit := func(name string) *livePlayer {
		p := n.join(wire.Join{Room: "den", Name: name}, near)
		n.run(100 * time.Millisecond)
		return p
	}
	visit("cy")
	equal(t, "the second visitor's goodbye", visit("dee").goodbye.Reason, wire.Full)
	n.run(15 * time.Second)
	visit("dee")
	n.runToStage(ann, wire.Playing)
	equal(t, "when the winner has not come forward", ann.table(), "playing 2/5: ann!#1=1 cy* dee*")
}

func TestAClientThatWasKilledComesBackToItsPoints(t *testing.T) {
	n := newNetwork(t, 1)
	people := n.gather(wire.Join{Mode: wire.Duel}, "ann", "bob")
	ann, bob := people[0], people[1]
	ann.steer = hugWalls
	n.runToStage(bob, wire.Gathering)
	twin := n.gather(wire.Join{}, "ann")[0]
	equal(t, "while the first is there", bob.table(), "gathering 2/5: ann!#1=1 bob#2 ann 2+#3")
	twin.Leave()

	ann.hangUp()
	n.players = slices.DeleteFunc(n.players, func(p *livePlayer) bool { return p == ann })
	n.run(time.Second)
	n.gather(wire.Join{}, "Ann")
	equal(t, "once its link is lost", bob.table(), "gathering 2/5: Ann+#1=1 bob!#2")
	equal(t, "sessions", n.sessions.Len(), 2)
}
