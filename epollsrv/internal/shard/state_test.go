package shard

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"netsnake/wire"
)

// playWithRestarts plays a script, and after one step in so many writes all of the server's state out and reads it back.
func playWithRestarts(t *testing.T, commands []string, seed uint64, oneIn int) (transcript string, restarts int) {
	s, dice := &script{t: t}, rand.New(rand.NewPCG(seed, 2))
	s.afterStep = func() {
		if dice.IntN(oneIn) == 0 {
			s.server.restart()
			restarts++
		}
	}
	return s.play(commands), restarts
}

func TestRestoredStateSendsTheSameBytes(t *testing.T) {
	t.Parallel()
	scripts := make([][]string, 20)
	for i := range scripts {
		scripts[i] = randomScript(uint64(1000 + i))
	}
	paths, _ := filepath.Glob("testdata/1.0.0/*.txt")
	for _, path := range paths {
		scripts = append(scripts, commandsOf(readFile(t, path)))
	}
	total := 0
	for i, commands := range scripts {
		got, restarts := playWithRestarts(t, commands, uint64(i), 60)
		if diff := cmp.Diff((&script{t: t}).play(commands), got); diff != "" {
			t.Fatalf("script %d (-without +with restarts):\n%s", i, diff)
		}
		total += restarts
	}
	if total < len(scripts) {
		t.Errorf("only %d restarts", total)
	}
	t.Logf("%d restarts in %d scripts", total, len(scripts))
}

func TestRestoredStateKeepsAHalfReadMessage(t *testing.T) {
	server, client := newTestServer(t, parseSettings("")), &scriptClient{name: "c"}
	server.connect(client, wire.Duel, 0)
	for _, b := range wire.AppendMessage(words(wire.Greeting), wire.Join{Name: "ann"}) {
		server.restart()
		server.input(client, []byte{b}, 0)
	}
	equal(t, "the server", server.status(), "1 rooms, 0 ticks, 0 frames skipped, c plays duel normal as ann, c is idle")
}

func TestStateThatDoesNotFitIsRefused(t *testing.T) {
	h := newFixture(t, bots(3))
	h.join(wire.Arena, "ann")
	var saved bytes.Buffer
	if err := h.Save(&saved); err != nil {
		t.Fatal(err)
	}
	other := *h.config
	other.Dialect.Rows = 8
	_, err := Load(&other, bytes.NewReader(saved.Bytes()))
	equal(t, "on another board", fmt.Sprint(err), "the state is for a board of 20x30, and this one is 8x30")
	for i := saved.Len() - 300; i < saved.Len(); i++ { // no damage may panic
		damaged := bytes.Clone(saved.Bytes())
		damaged[i] ^= 0x42
		_, _ = Load(h.config, bytes.NewReader(damaged))
	}
}

func TestRestoredStateKeepsTheEventsBetweenTwoTicks(t *testing.T) {
	n := newNetwork(t, 1)
	ann := n.join(wire.Join{Mode: wire.Arena}, route{})
	n.run(10 * ms)
	n.join(wire.Join{Mode: wire.Arena}, route{}).Send(wire.AppendMessage(nil, wire.Join{Mode: wire.Arena})) // for frames
	n.players = n.players[:1]
	n.pipes[1].player.pipe = nil
	n.run(10 * ms)
	n.restart()
	n.run(time.Second)
	equal(t, "the newcomer's snake", ann.Confirmed().Snake(1).Length, 3)
}
