package app

import (
	"context"
	"errors"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/term/key"
	"netsnake/wire"
)

// A stuckStore is a folder whose saves wait until they are given their result.
type stuckStore struct {
	replay.Folder
	results chan error
}

func (s stuckStore) Save(name string, r replay.Recording) error {
	if err := <-s.results; err != nil {
		return err
	}
	return s.Folder.Save(name, r)
}

// dialOneMove serves a game that ends after one move, with no score.
func dialOneMove(context.Context, string) (net.Conn, error) {
	player, server := net.Pipe()
	go func() {
		defer server.Close()
		f := wire.Frame{Cells: make([]int32, 600), Delay: 300}
		_, _ = server.Read(make([]byte, 8))
		_, _ = server.Write(wire.AppendWord(f.Append(f.Append(nil)), wire.GameOver))
	}()
	return player, nil
}

func TestStuckDiskHoldsUpNoGameAndTheListWaitsForIt(t *testing.T) {
	store := stuckStore{replay.Folder(t.TempDir()), make(chan error)}
	a := startApp(t, 80, dialOneMove, func(c *Config) { c.Replays = store })
	a.press(key.Enter)
	a.await("Game over")
	a.pressUntil(key.Escape, "Play here")
	a.press(key.Up, key.Up, key.Up, key.Enter)
	a.await("Looking for replays")
	close(store.results)
	a.await("Last  solo, normal")
	a.press('q')
	if err := a.result(); err != nil {
		t.Error(err)
	}
}

func TestSaveThatFailsAfterQuittingIsReported(t *testing.T) {
	var warnings []string
	store := stuckStore{results: make(chan error)}
	a := startApp(t, 80, dialOneMove, func(c *Config) { c.Replays, c.Warn = store, func(w error) { warnings = append(warnings, w.Error()) } })
	a.press(key.Enter)
	a.await("Game over")
	a.press('q')
	store.results <- errors.New("the disk is full")
	if err := a.result(); err != nil || !slices.Equal(warnings, []string{"the disk is full"}) {
		t.Errorf("%v, with the warnings %q", err, warnings)
	}
}

// pressUntil is for a key that is ignored for a moment.
func (a runningApp) pressUntil(k key.Key, text string) {
	a.t.Helper()
	for deadline := time.Now().Add(giveUp); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		a.press(k)
		if strings.Contains(<-a.shown, text) {
			return
		}
	}
	a.t.Fatalf("no %q", text)
}
