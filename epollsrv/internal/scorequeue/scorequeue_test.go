package scorequeue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// A fixture is a Queue before a store that can be away. It needs a synctest bubble.
type fixture struct {
	*Queue
	away   atomic.Bool
	stored []store.Game
	lost   int
	log    []string
}

func start(t *testing.T, dir string, away bool) *fixture {
	f := new(fixture)
	f.away.Store(away)
	var err error
	f.Queue, err = Start(Config{
		Record:    f.record,
		SpoolDir:  dir,
		Log:       func(_ slog.Level, message string, _ ...slog.Attr) { f.log = append(f.log, message) },
		CountLost: func(games int) { f.lost += games },
	})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *fixture) record(_ context.Context, games []store.Game) ([]store.Outcome, error) {
	if f.away.Load() {
		return nil, errors.New("no space")
	}
	f.stored = append(f.stored, games...)
	return slices.Repeat([]store.Outcome{{Rank: 1}}, len(games)), nil
}

func (f *fixture) submit(name string, points int) {
	f.Submit(store.Game{Player: store.Player{Name: name}, Points: points}, func(store.Outcome) {})
}

// stop gives the store no more time than it must.
func (f *fixture) stop() error {
	now := make(chan struct{})
	close(now)
	err := f.Close(now)
	synctest.Wait()
	return err
}

func (f *fixture) scores() (text string) {
	for _, g := range f.stored {
		text += fmt.Sprintf("%s:%d ", g.Name, g.Points)
	}
	return text
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestScoresWaitOutAFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, rank := start(t, "", true), 0
		f.Submit(store.Game{Player: store.Player{Name: "ann"}, Points: 10}, func(o store.Outcome) { rank = o.Rank })
		time.Sleep(3 * time.Second)
		equal(t, fmt.Sprint(f.Err(), f.Len()), "no space 1")
		f.away.Store(false)
		equal(t, fmt.Sprint(f.stop(), f.Err(), rank, f.log), "<nil> <nil> 1 [cannot store scores for now storing scores again]")
		equal(t, f.scores(), "ann:10 ")
	})
}

func TestAnonymousGamesCrowdNobodyOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := start(t, "", true)
		f.submit("anonymous", 10)
		synctest.Wait()
		for i := range 2 * maxWaiting {
			f.submit("anonymous", 10+i%50)
		}
		f.submit("alice", 20)
		f.away.Store(false)
		equal(t, fmt.Sprint(f.stop(), f.lost), "<nil> 0")
		equal(t, f.scores(), "anonymous:10 anonymous:59 alice:20 ")
	})
}

func TestAGameBeyondTheLimitIsCountedAsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := start(t, "", true)
		f.submit("first", 10)
		synctest.Wait()
		for i := range maxWaiting + 1 {
			f.submit(strconv.Itoa(i), 10)
		}
		f.away.Store(false)
		equal(t, fmt.Sprint(f.stop(), f.lost, len(f.stored)), fmt.Sprint("<nil> 1 ", 1+maxWaiting))
	})
}

func TestWhatIsWaitingAtAStopIsStoredAtTheNextStartAndOnlyThen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		first := start(t, dir, true)
		first.submit("ann", 10)
		equal(t, fmt.Sprint(first.stop(), first.lost), "<nil> 0")
		for _, want := range []string{"ann:10 ", ""} {
			next := start(t, dir, false)
			equal(t, fmt.Sprint(next.stop()), "<nil>")
			equal(t, next.scores(), want)
		}
	})
}

func TestAStopThatLosesScoresFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := start(t, "", true)
		f.submit("ann", 10)
		equal(t, fmt.Sprint(f.stop(), f.lost), "1 scores are lost, since the store did not take them, and there is no folder to keep them in 1")
	})
}

// The sample never changes.
func TestASpoolOfFormat1OpensWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
			t.Fatal(err)
		}
		f := start(t, dir, false)
		equal(t, fmt.Sprint(f.stop()), "<nil>")
		ann, bo := store.Player{Name: "ann", Key: "A"}, store.Player{Name: "보라", Key: "B"}
		table := store.TableID{Table: wire.Table{Mode: wire.Duel, Speed: wire.Normal, Rows: 20, Cols: 30}, Rules: store.Rules{Delay: 150, MinDelay: 150}}
		want := []store.Game{{Player: ann, Table: table, Points: 30, Date: "2027-01-01", Duel: &store.Duel{ID: 7, Players: [2]store.Player{ann, bo}, Winner: 1}}}
		equal(t, cmp.Diff(want, f.stored), "")
	})
}

func TestADamagedSpoolIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "waiting-scores-x.json")
	if err := os.WriteFile(path, []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Start(Config{SpoolDir: filepath.Dir(path)}); !strings.Contains(fmt.Sprint(err), path) {
		t.Errorf("got %v", err)
	}
}

func TestANodeLeavesTheSpoolOfALoneServerAlone(t *testing.T) {
	var s spool
	games, err := s.open("testdata", true)
	equal(t, fmt.Sprint(games, err), "[] <nil>")
}
