package shard

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"time"

	"pgregory.net/rapid"

	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/wire"
)

const delay = 100 * time.Millisecond

func sameDay() time.Time { return time.Time{} }

func config() *Config {
	return &Config{Config: room.Config{Dialect: wire.DefaultDialect(), Delay: delay, MinDelay: delay, Seed: new(uint64(1)), Today: sameDay}}
}

func words(codes ...int32) (b []byte) {
	for _, code := range codes {
		b = wire.AppendWord(b, code)
	}
	return b
}

// A peer is a session, with what a connection would hold for it.
type peer struct {
	*session.Session
	shard   *Shard
	decoder codec.Decoder
}

func newPeer(sh *Shard, mode wire.Mode, now time.Duration) peer {
	return peer{Session: sh.Open(session.Listener{Mode: mode}, now), shard: sh}
}

func (p *peer) input(b []byte, now time.Duration, onKey func(int32, bool)) {
	_ = p.shard.Input(p.Session, &p.decoder, b, now, onKey)
}

func (p *peer) end(reason wire.Reason, text string) {
	p.shard.End(p.Session, wire.Goodbye{Reason: reason, Text: text})
}

func (p *peer) output() []byte {
	out, _ := p.shard.Output(p.Session)
	return out
}

func (p *peer) over() bool { return p.State == session.Ended }

// A lone is a peer that has a shard to itself.
type lone struct {
	peer
	t rapid.TB
}

func start(t rapid.TB, c *Config) *lone { return startIn(t, c, wire.Solo) }

func startIn(t rapid.TB, c *Config, mode wire.Mode) *lone {
	t.Helper()
	if err := c.Validate(); err != nil {
		t.Fatal(err)
	}
	return &lone{newPeer(New(c, 0), mode, 0), t}
}

func (m *lone) deadline() time.Duration {
	when, _ := m.shard.Deadline()
	return when
}

func (m *lone) step() { m.shard.Tick(m.deadline()) }

// take decodes what the session has pending.
func (m *lone) take() (frames []wire.Frame, over bool) {
	m.t.Helper()
	out := bytes.NewReader(m.output())
	for d := wire.NewDecoder(out); ; {
		f, err := d.Next()
		over = errors.Is(err, wire.ErrGameOver)
		if (over || errors.Is(err, io.EOF)) && out.Len() == 0 {
			return frames, over
		} else if err != nil {
			m.t.Fatalf("after %d frames, with %d bytes left: %v", len(frames), out.Len(), err)
		}
		frames = append(frames, f)
	}
}

func (m *lone) frame() wire.Frame {
	m.t.Helper()
	frames, over := m.take()
	if len(frames) != 1 || over {
		m.t.Fatalf("got %d frames and game over %t, want one frame", len(frames), over)
	}
	return frames[0]
}

// moves plays n ticks, and returns the way that the head went in each.
func (m *lone) moves(n int) string {
	m.t.Helper()
	names := map[[2]int32]string{{-1, 0}: "up", {0, -1}: "left", {1, 0}: "down", {0, 1}: "right"}
	var went []string
	for last := m.frame(); len(went) < n; {
		m.step()
		f := m.frame()
		went, last = append(went, names[[2]int32{f.HeadX - last.HeadX, f.HeadY - last.HeadY}]), f
	}
	return strings.Join(went, " ")
}

// tour steers along a closed path through every cell of a board of 6 rows:
// to and fro along the rows, and back down the first column.
func (m *lone) tour() {
	key, head := int32('a'), m.Snake().Head
	switch last := m.shard.config.Dialect.Cols - 1; {
	case head.Col == 0 && head.Row < 5:
		key = 's'
	case head.Row%2 == 1 && head.Col < last:
		key = 'd'
	case head.Row%2 == 1 || head.Col == 1 && head.Row > 0:
		key = 'w'
	}
	m.input(words(key), 0, nil)
	m.step()
}

func tourConfig() *Config {
	c := config()
	c.Dialect.Rows, c.Dialect.Cols = 6, 5
	return c
}
