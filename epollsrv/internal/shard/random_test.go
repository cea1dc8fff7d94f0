package shard

import (
	"fmt"
	"math/rand/v2"
	"time"
)

// A generator writes a script of clients that do anything, in any mode.
//
// Client i acts only when the clock, modulo 50 ms, reads i ms. A room's tick then never
// shares a millisecond with another client's timeout, an order that no release promises.
type generator struct {
	*rand.Rand
	commands []string
	clients  int
	now      time.Duration
}

const phases = 50

func randomScript(seed uint64) []string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.add("server seed=%d bots=%d %s %s", seed, g.IntN(7), g.pick("scores=70", "scores=70", ""),
		g.pick("rows=8 cols=8", "rows=8 cols=10", "rows=12 cols=16 head=3", "rows=13 cols=10 wall=4 transpose=1", "rows=6 cols=9"))
	for range 150 {
		switch dice := g.IntN(100); {
		case g.clients == 0 || dice < 25 && g.clients < phases-1:
			g.arrive()
		case dice < 50:
			g.pass("wait", time.Duration(g.IntN(900))*time.Millisecond)
		case dice < 52:
			g.align(phases - 1)
			g.pass("freeze", time.Duration(g.IntN(30)*phases)*time.Millisecond)
		case dice < 55:
			g.add("status")
		default:
			g.act(max(g.clients-1-g.IntN(8), 0))
		}
	}
	for i := range g.clients {
		g.add("c%d reads", i)
		g.add("c%d is-stopped", i)
	}
	g.add("status")
	return g.commands
}

func (g *generator) add(format string, args ...any) {
	g.commands = append(g.commands, fmt.Sprintf(format, args...))
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) pass(how string, d time.Duration) {
	g.now += d
	g.add("%s %v", how, d)
}

func (g *generator) align(phase int) {
	g.pass("wait", time.Duration((phase-int(g.now.Milliseconds()%phases)+phases)%phases)*time.Millisecond)
}

func (g *generator) arrive() {
	i := g.clients
	g.clients++
	g.align(i)
	if g.IntN(20) == 0 {
		g.add("c%d is-refused", i)
	} else {
		g.add("c%d connects %s", i, g.pick("solo", "wrap", "duel", "arena"))
	}
	if g.IntN(4) > 0 {
		g.request(i)
	}
	g.add("c%d %s", i, g.pick("chases", "chases", "circles", "drifts"))
}

func (g *generator) request(i int) {
	g.add("c%d greets", i)
	room := g.pick("", "", "", "den", "pit")
	switch dice := g.IntN(20); {
	case dice == 0:
		g.add(`c%d sends {"type":"scores"}`, i)
	case dice < 5:
		g.add(`c%d sends {"type":"watch","mode":%q,"room":%q}`, i, g.pick("", "", "duel", "arena"), room)
	default:
		g.add(`c%d sends {"type":"join","name":%q,"mode":%q,"speed":%q,"room":%q,"bot":%t}`, i, g.pick("", "ann", "보라"),
			g.pick("", "solo", "wrap", "duel", "duel", "arena", "arena"), g.pick("", "slow", "fast"), room, g.IntN(8) == 0)
	}
}

func (g *generator) act(i int) {
	g.align(i)
	switch dice := g.IntN(40); {
	case dice == 0:
		g.add(`c%d sends {"type":`, i)
	case dice < 3:
		g.request(i)
	case dice < 9:
		g.add(`c%d sends {"type":"pause","paused":%t}`, i, g.IntN(2) == 0)
	case dice < 15:
		g.add("c%d presses %s", i, g.pick("w", "a", "s", "d", "wa", "sdw", "x"))
	default:
		g.add("c%d %s", i, g.pick("stalls", "stalls", "reads", "reads", "reads", "leaves", "is-ranked 3", "is-ranked 0", "drifts"))
	}
}
