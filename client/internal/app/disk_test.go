package app

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/saved"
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
func dialOneMove(context.Context, link.Target) (net.Conn, error) {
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
	synctest.Test(t, func(t *testing.T) {
		store := stuckStore{replay.Folder(t.TempDir()), make(chan error)}
		a := startApp(t, 80, dialOneMove, func(c *Config) { c.Replays = store })
		a.press(key.Enter)
		a.await("Game over")
		time.Sleep(time.Second) // Esc is ignored for a moment
		a.press(key.Escape)
		a.await("Play here")
		a.press(key.Up, key.Up, key.Up, key.Enter)
		a.await("Looking for replays")
		close(store.results)
		a.await("Last  solo, normal")
		a.press('q')
		if err := a.result(); err != nil {
			t.Error(err)
		}
	})
}

func TestSaveThatFailsAfterQuittingIsReported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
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
	})
}

// A lockedStore fails to write while it is locked.
type lockedStore struct {
	*fakePlayer
	locked atomic.Bool
}

func (s *lockedStore) Update(changes ...saved.Change) saved.Report {
	if s.locked.Load() {
		return saved.Report{Warning: errors.New("it is locked")}
	}
	return s.fakePlayer.Update(changes...)
}

func TestChangesThatCouldNotBeWrittenAreTriedAgainAtTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var warnings []error
		store := &lockedStore{fakePlayer: new(fakePlayer)}
		store.locked.Store(true)
		a := startApp(t, 80, nil, func(c *Config) { c.Store, c.Warn = store, func(w error) { warnings = append(warnings, w) } })
		a.press(key.Right, 'm')
		a.await("it is locked")
		synctest.Wait()
		store.locked.Store(false)
		a.press('q')
		if err := a.result(); err != nil || len(warnings) != 1 || store.state.Options != (saved.Options{Mode: wire.Wrap, Mute: true}) {
			t.Errorf("%v, with the warnings %q, and %+v saved", err, warnings, store.state.Options)
		}
	})
}
