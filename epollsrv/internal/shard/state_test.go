package shard

import (
	"math/rand/v2"
	"path/filepath"
	"testing"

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
		got, restarts := playWithRestarts(t, commands, uint64(i), 20)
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
