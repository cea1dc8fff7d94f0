package e2e

import (
	"errors"
	"net/netip"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"netsnake/game"
	"netsnake/scripts/internal/load"
	"netsnake/scripts/internal/rig"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A witness is a live player in a world, who notes what it sees of the others.
type witness struct {
	mu       sync.Mutex
	headings map[string]game.Direction
	turns    map[string]int // by name
	longest  map[string]int
	together map[[2]string]bool
}

// startWitness plays life after life until the test ends.
func startWitness(t *testing.T, server *rig.Server) *witness {
	w := &witness{headings: map[string]game.Direction{}, turns: map[string]int{}, longest: map[string]int{}, together: map[[2]string]bool{}}
	var playing sync.WaitGroup
	t.Cleanup(playing.Wait)
	playing.Go(func() {
		c := load.Config{Addr: netip.MustParseAddrPort(server.Addr()), Games: 1, World: true, OnWindow: w.look}
		for t.Context().Err() == nil {
			generator, err := load.New(c)
			if err != nil {
				t.Error(err)
				return
			}
			for err == nil {
				err = errors.Join(generator.Run(t.Context(), 100*time.Millisecond), generator.Report().Err())
			}
			generator.Close()
			t.Log("the witness stopped:", err) // a stalled machine can cause it
		}
	})
	return w
}

func (w *witness) look(window *live.Window) {
	w.mu.Lock()
	defer w.mu.Unlock()
	headings := map[string]game.Direction{}
	for _, s := range window.Snakes {
		if before, known := w.headings[s.Name]; known && s.Heading%2 != before%2 {
			w.turns[s.Name]++
		}
		headings[s.Name], w.longest[s.Name] = s.Heading, max(w.longest[s.Name], len(s.Body))
		for _, other := range window.Snakes {
			w.together[[2]string{s.Name, other.Name}] = true
		}
	}
	w.headings = headings
}

// hasSeenAllPlay reports whether the three kinds of client have been on the board together, and have all steered.
func (w *witness) hasSeenAllPlay() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.together[[2]string{"pilot", wire.Anonymous}] && min(w.turns["load0000"], w.turns["pilot"], w.turns[wire.Anonymous]) > 0 &&
		min(w.longest["pilot"], w.longest[wire.Anonymous]) > 3
}

func TestLiveAndOriginalClientsShareAWorld(t *testing.T) {
	t.Parallel()
	client, original := rig.Command(t, "netsnake"), filepath.Join(rig.Originals(t), "client")
	server := rig.Netsnaked(t, "--listen", "world=127.0.0.1:0", "--bots", "0", "--delay", "100ms")
	w := startWitness(t, server)

	startPilot := func() *rig.Process {
		return rig.Start(t, client, server.Host, server.Port, "--bot", "--name", "pilot")
	}
	pilot, c := startPilot(), rig.Start(t, original, server.Host, server.Port, "1")
	rig.WaitUntil(t, "the autopilot and the C client to steer and eat beside the live one", func() bool {
		if pilot.Exited() {
			pilot = startPilot()
		}
		if c.Exited() {
			wantSoundWindows(t, c)
			c = rig.Start(t, original, server.Host, server.Port, "1")
		}
		return w.hasSeenAllPlay()
	})
	pilot.Signal(syscall.SIGTERM)
	if got := pilot.Wait(); !strings.HasPrefix(got.Stdout, "score=") {
		t.Errorf("the autopilot: %+v", got)
	}
	wantSoundWindows(t, c)
}
