package player

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"time"

	"netsnake/game"
	"netsnake/scripts/internal/replay"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A Headless plays as a [Player] does, but looks at a live.Client's prediction in place of a screen. So it
// knows where its head is on a board that scrolls. It plays one game, on one connection.
type Headless struct {
	Options
	Client *live.Client // nil until the welcome
	Seen   Game         // with no Screen or Countdowns
	Served replay.Game  // only Snake, Moves and Result, from what the Client has had confirmed

	link      connLink
	press     <-chan time.Time // when the key that it has chosen goes down
	key       Key
	pressedAt time.Time
}

// A connLink is a live.Link that never reconnects.
type connLink struct {
	conn net.Conn
	lost bool
}

func (l *connLink) Send(b []byte)  { _, _ = l.conn.Write(b) } // the next read reports a broken link
func (l *connLink) Connect([]byte) { l.lost = true }

// Play joins a shared game, and plays until that ends. It calls watch after each event. It closes conn.
func (h *Headless) Play(conn net.Conn, request wire.Join, watch func()) error {
	defer conn.Close()
	h.link.conn = conn
	h.link.Send(wire.AppendWord(nil, wire.Greeting))
	packets, done := make(chan live.Packet), make(chan struct{})
	defer close(done)
	go readPackets(conn, packets, done)

	for !h.Seen.Over {
		var due <-chan time.Time
		if h.Client != nil {
			due = time.After(time.Until(h.Client.Deadline()))
		}
		select {
		case p, open := <-packets:
			if _, goodbye := p.Message.(wire.Goodbye); goodbye || !open {
				return fmt.Errorf("the game was cut short, after %+v", p.Message)
			}
			h.receive(p, request)
		case <-due:
			h.Client.Tick(time.Now())
		case <-h.press:
			h.pressKey()
		}
		if h.link.lost {
			return errors.New("the server fell silent")
		}
		if h.Client != nil {
			h.look()
			watch()
		}
	}
	return nil
}

func readPackets(conn net.Conn, packets chan<- live.Packet, done <-chan struct{}) {
	defer close(packets)
	for stream := live.NewDecoder(conn); ; {
		p, err := stream.Receive()
		if err != nil {
			return
		}
		select {
		case packets <- p:
		case <-done:
			return
		}
	}
}

func (h *Headless) receive(p live.Packet, request wire.Join) {
	if _, welcome := p.Message.(wire.Welcome); welcome {
		h.Client = live.Join(&h.link, request, time.Now())
	} else if h.Client != nil && (p.Message != nil || p.Update != nil) {
		h.Client.Receive(p, time.Now())
	}
	if result, ok := p.Message.(wire.Result); ok { // only this tells of the fatal move
		h.Served.Result, h.Seen.Over = result, true
		h.noteMove(game.Snake{Heading: game.Direction(result.Heading), Fate: game.Absent})
	} else if p.Update != nil {
		if head, ok := h.confirmedHead(); ok && (head.At != h.Served.Snake.Head || h.Served.Snake.Length == 0) {
			h.noteMove(game.Snake{Head: head.At, Heading: head.Heading, Length: 1})
		}
	}
}

func (h *Headless) noteMove(after game.Snake) {
	if before := h.Served.Snake; before.Length > 0 {
		h.Served.Moves = append(h.Served.Moves, replay.Move{From: before.Head, Heading: after.Heading, Turned: after.Heading != before.Heading})
	}
	h.Served.Snake = after
}

func (h *Headless) confirmedHead() (head Head, ok bool) {
	if window, own := h.Client.World(); len(own.Body) > 0 {
		s := window.Find(own.ID)
		return Head{s.Head(), s.Heading}, true
	}
	if g := h.Client.Confirmed(); g != nil {
		s := g.Snake(h.Client.Seat())
		return Head{s.Head, s.Heading}, s.Fate == game.Playing
	}
	return head, false
}

// board returns what a screen would show. It is not ok while the player has no snake.
func (h *Headless) board() (b board, ok bool) {
	if window, own := h.Client.World(); len(own.Body) > 0 {
		b = board{rows: window.Rows, cols: window.Cols, head: Head{own.Head(), own.Heading}, body: own.Body}
		for _, s := range window.Snakes {
			if s.ID != own.ID {
				b.rivals = append(b.rivals, s.Body...)
			}
		}
		return b, true
	}
	g, own := h.Client.Predicted(), h.Client.Seat()
	if g == nil || g.Snake(own).Fate != game.Playing {
		return b, false
	}
	b = board{head: Head{g.Snake(own).Head, g.Snake(own).Heading}, body: slices.Collect(g.Body(own))}
	b.rows, b.cols = g.Size()
	for k := range g.Snakes() {
		if k != own {
			b.rivals = slices.AppendSeq(b.rivals, h.Client.Confirmed().Body(k))
		}
	}
	return b, true
}

func (h *Headless) look() {
	b, ok := h.board()
	before := h.Seen.Head
	if !ok || h.Seen.Over || b.head.At == before.At {
		return
	}
	h.Seen.Head = b.head
	if h.Seen.awaitsTurn() {
		h.Seen.noteTurn(before, time.Since(h.pressedAt))
	}
	if d := h.Style.choose(&b); d != b.head.Heading && !h.Seen.awaitsTurn() && h.press == nil && h.Client.Status().Countdown == 0 {
		h.key, h.press = b.key(d), time.After(rand.N(h.Reaction+1))
	}
}

func (h *Headless) pressKey() {
	h.press, h.pressedAt = nil, time.Now()
	if h.Client.Turn(h.key.Direction, h.pressedAt) {
		h.Seen.Keys = append(h.Seen.Keys, h.key)
	}
}
