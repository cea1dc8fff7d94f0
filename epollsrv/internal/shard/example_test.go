package shard

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// TestWorkedExampleInTheDocs plays the example in docs/protocol-live.md, and wants each of its bytes there.
func TestWorkedExampleInTheDocs(t *testing.T) {
	c := &Config{Config: room.Config{Dialect: wire.DefaultDialect(), Delay: 300 * ms, MinDelay: 80 * ms, Seed: new(uint64(2)), Today: sameDay}}
	c.Dialect.Rows, c.Dialect.Cols = 5, 7
	m := startIn(t, c, wire.Duel)
	m.input(words(wire.Greeting), 0, nil)
	m.output()

	var exchanged []byte
	receive := func() {
		for out := m.output(); len(out) > 0; {
			length := int(int8(out[0])) // all are short
			if length > 0 && length != wire.GameOver {
				exchanged = append(exchanged, out[:4+length]...)
			}
			out = out[4:]
			if length != wire.GameOver {
				out = out[max(length, -length):]
			}
		}
	}
	send := func(at time.Duration, c live.Command) {
		exchanged = c.Append(exchanged)
		for m.input(c.Append(nil), at, nil); m.deadline() <= at && !m.over(); {
			m.shard.Tick(at)
		}
		receive()
	}
	m.input(wire.AppendMessage(nil, wire.Join{Mode: wire.Solo, Live: true}), 0, nil)
	receive()
	send(200*ms, live.Command{Op: live.OpPing, Value: 200})
	send(1700*ms, commit(2))
	send(1990*ms, turn(game.Up, 3))
	send(2570*ms, commit(5))

	var documented []string
	_, example, _ := strings.Cut(readFile(t, "../../../docs/protocol-live.md"), "## A worked example")
	example, _, _ = strings.Cut(example, "\n#")
	for line := range strings.SplitSeq(example, "\n") {
		if len(line) > 44 && strings.HasPrefix(line, "    ") && !strings.Contains(line, "{") {
			documented = append(documented, strings.Fields(line[12:44])...)
		}
	}
	equal(t, "the documented bytes", strings.Join(documented, " "), fmt.Sprintf("% x", exchanged))
}
