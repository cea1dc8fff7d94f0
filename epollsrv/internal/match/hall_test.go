package match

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

	"netsnake/epollsrv/internal/room"
	"netsnake/wire"
)

// A hall is a lobby with its clients, on a clock of its own.
type hall struct {
	t       testing.TB
	config  *Config
	lobby   *room.Lobby
	encoder *Encoder
	clients []*client
	now     time.Duration
}

// A client keeps all that its match sends.
type client struct {
	Match
	hall    *hall
	stalled bool
	frames  []wire.Frame
	heard   []string // each message, and the 6
	roster  wire.Roster
	joined  wire.Joined
	ended   bool
}

func newHall(t testing.TB, changes ...func(*Config)) *hall {
	c := config()
	c.BotWait = 10 * time.Second
	for _, change := range changes {
		change(c)
	}
	return &hall{t: t, config: c, lobby: room.NewLobby(c.Rooms()), encoder: NewEncoder(c)}
}

func bots(n int) func(*Config) { return func(c *Config) { c.Bots = n } }

func (h *hall) classic(mode wire.Mode) *client {
	c := &client{Match: New(h.config, mode, h.now), hall: h}
	h.clients = append(h.clients, c)
	return c
}

func (h *hall) ask(request wire.Message) *client {
	return h.classic(wire.Solo).send(wire.AppendMessage(words(wire.Greeting), request))
}

func (h *hall) join(mode wire.Mode, name string) *client {
	return h.ask(wire.Join{Mode: mode, Name: name})
}

func (c *client) send(b []byte) *client {
	c.Input(b, c.hall.now, nil)
	c.serve()
	return c
}

func (c *client) leave() {
	c.End(wire.Left, "gone")
	c.serve()
}

// serve does what a loop does after anything has happened to a match.
func (c *client) serve() {
	t := c.hall.t
	if _, _, seeks := c.Seeking(); seeks {
		c.Enter(c.hall.lobby, c.hall.now)
	}
	if c.stalled {
		return
	}
	out, _ := c.Output(c.hall.encoder)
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
		case err != nil || m != nil && !c.greeted:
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

// run lets time pass, and calls each match only when its own deadline has come.
func (h *hall) run(d time.Duration) {
	for end := h.now + d; ; {
		var next *client
		for _, c := range h.clients {
			if !c.Over() && c.Deadline() <= end && (next == nil || c.Deadline() < next.Deadline()) {
				next = c
			}
		}
		if next == nil {
			h.now = end
			return
		}
		h.now = max(h.now, next.Deadline())
		next.Tick(h.now)
		next.serve()
	}
}

// circle keeps snakes alive, and unfed, on a square of four cells.
func (h *hall) circle(d time.Duration, clients ...*client) {
	for range d / delay {
		for _, c := range clients {
			if s := c.Snake(); s.Held <= 1 {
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
	c.hall.t.Helper()
	if diff := cmp.Diff(last, c.heard[max(len(c.heard)-len(last), 0):]); diff != "" {
		c.hall.t.Errorf("(-want +got):\n%s", diff)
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
	f, cols := c.last(), c.hall.config.Dialect.Cols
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
