package shard

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
)

// A fixture is a shard with its clients, on a clock of its own.
type fixture struct {
	t testing.TB
	*Shard
	clients []*client
	now     time.Duration
}

// A client keeps all that its session sends.
type client struct {
	peer
	fixture *fixture
	stalled bool
	frames  []wire.Frame
	heard   []string // each message, and the 6
	roster  wire.Roster
	joined  wire.Joined
	ended   bool
}

func newFixture(t testing.TB, changes ...func(*Config)) *fixture {
	c := config()
	c.BotWait = 10 * time.Second
	for _, change := range changes {
		change(c)
	}
	return &fixture{t: t, Shard: New(c, 0)}
}

func bots(n int) func(*Config) { return func(c *Config) { c.Bots = n } }

func skill(s wire.Skill) func(*Config) { return func(c *Config) { c.Skill = s } }

func (h *fixture) classic(mode wire.Mode) *client {
	c := &client{peer: newPeer(h.Shard, mode, h.now), fixture: h}
	c.Conn = int32(len(h.clients))
	h.clients = append(h.clients, c)
	return c
}

func (h *fixture) ask(request wire.Message) *client {
	return h.classic(wire.Solo).send(wire.AppendMessage(words(wire.Greeting), request))
}

func (h *fixture) join(mode wire.Mode, name string) *client {
	return h.ask(wire.Join{Mode: mode, Name: name})
}

func (c *client) send(b []byte) *client {
	c.input(b, c.fixture.now, nil)
	c.serve()
	return c
}

func (c *client) leave() {
	c.end(wire.Left, "gone")
	c.serve()
}

// serve does what a loop does after anything has happened to a session.
func (c *client) serve() {
	t := c.fixture.t
	if c.State == session.Seeking {
		c.shard.Enter(c.Session, 0, c.fixture.now)
	}
	if c.stalled {
		return
	}
	out := c.output()
	if len(out) > 0 && c.ended {
		t.Fatalf("%d bytes follow the 6", len(out))
	}
	for d := wire.NewDecoder(bytes.NewReader(out)); ; {
		f, m, err := d.Receive()
		switch {
		case errors.Is(err, io.EOF):
			return
		case errors.Is(err, wire.ErrGameOver):
			c.heard, c.ended = append(c.heard, "6"), true
			return
		case err != nil || m != nil && !c.Greeted:
			t.Fatalf("got %#v and %v", m, err)
		}
		switch m := m.(type) {
		case nil:
			c.frames = append(c.frames, f)
			continue
		case wire.Welcome:
			continue
		case wire.Roster:
			c.roster = m
		case wire.Joined:
			c.joined = m
		}
		c.heard = append(c.heard, brief(m))
	}
}

// circle keeps snakes alive, and unfed, on a square of four cells.
func (h *fixture) circle(d time.Duration, clients ...*client) {
	for range d / delay {
		for _, c := range clients {
			if s := c.Snake(); s.Frozen <= 1 {
				c.send(words(int32("wasd"[(s.Heading+1)%4])))
			}
		}
		h.run(delay)
	}
}

func (c *client) last() wire.Frame { return c.frames[len(c.frames)-1] }

// cells lists the values in the latest frame, with how many there are of each.
func (c *client) cells() string {
	counts := map[int32]int{}
	for _, value := range c.last().Cells {
		counts[value]++
	}
	delete(counts, wire.Empty)
	return strings.TrimPrefix(fmt.Sprint(counts), "map")
}

func (c *client) names() string {
	var names []string
	for _, p := range c.roster.Players {
		names = append(names, p.Name)
		if p.Bot {
			names[len(names)-1] += "*"
		}
	}
	return strings.Join(names, " ")
}

// want checks the last things that c has heard.
func (c *client) want(last ...string) {
	c.fixture.t.Helper()
	if diff := cmp.Diff(last, c.heard[max(len(c.heard)-len(last), 0):]); diff != "" {
		c.fixture.t.Errorf("(-want +got):\n%s", diff)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// chase turns towards the first food in the latest frame.
func (c *client) chase() {
	f, cols := c.last(), c.fixture.config.Dialect.Cols
	food := slices.Index(f.Cells, wire.Food)
	switch x, y := int32(food/cols), int32(food%cols); {
	case x < f.HeadX:
		c.send(words('w'))
	case x > f.HeadX:
		c.send(words('s'))
	case y < f.HeadY:
		c.send(words('a'))
	default:
		c.send(words('d'))
	}
}

// run lets time pass.
func (h *fixture) run(d time.Duration) {
	end := h.now + d
	for when, ok := h.Deadline(); ok && when <= end; when, ok = h.Deadline() {
		h.now = max(h.now, when)
		for _, s := range h.Tick(h.now).Sessions {
			h.clients[s.Conn].serve()
		}
	}
	h.now = end
}
