package store_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv/internal/cluster"
	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/store/boltfile"
	"netsnake/wire"
)

var solo = store.TableID{
	Table: wire.Table{Mode: wire.Solo, Speed: wire.Normal, Rows: 20, Cols: 30},
	Rules: store.Rules{Delay: 200, MinDelay: 80},
}

// atUsualPace is for Adopt.
func atUsualPace(t wire.Table) store.TableID { return store.TableID{Table: t, Rules: solo.Rules} }

// backends each return a way to open the same new, empty store again and again.
var backends = map[string]func(t *testing.T) (open func() (store.Backend, error)){
	"bbolt": func(t *testing.T) func() (store.Backend, error) {
		dir := t.TempDir()
		return func() (store.Backend, error) { return boltfile.Open(dir) }
	},
	"Valkey": func(t *testing.T) func() (store.Backend, error) {
		url := startValkey(t)
		return func() (store.Backend, error) { return cluster.ParseURL(url, nil) }
	},
}

// A fixture is a store with a clock that stands still.
type fixture struct {
	*store.Store
	t    *testing.T
	now  time.Time
	open func() (store.Backend, error)
}

func onEachBackend(t *testing.T, test func(*testing.T, *fixture)) {
	t.Parallel()
	for name, backend := range backends {
		t.Run(name, func(t *testing.T) {
			test(t, newFixture(t, backend(t)))
		})
	}
}

func newFixture(t *testing.T, open func() (store.Backend, error)) *fixture {
	f := &fixture{t: t, now: time.Date(2026, 12, 25, 16, 0, 0, 0, time.UTC), open: open}
	f.restart()
	t.Cleanup(func() { f.check(f.Close()) })
	return f
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) restart() {
	f.t.Helper()
	if f.Store != nil {
		f.check(f.Close())
	}
	backend, err := f.open()
	f.check(err)
	f.Store = store.New(backend)
	f.SetClock(func() time.Time { return f.now })
	f.check(f.Refresh(f.t.Context()))
}

// player reads NAME or NAME/KEY.
func player(text string) store.Player {
	name, key, _ := strings.Cut(text, "/")
	return store.Player{Name: name, Key: key}
}

// score records "PLAYER POINTS ..." in one write, and returns the ranks.
func (f *fixture) score(text string) string {
	f.t.Helper()
	var games []store.Game
	for r := strings.NewReader(text); r.Len() > 0; {
		who, game := "", store.Game{Table: solo, Date: "2026-12-25"}
		_, err := fmt.Fscan(r, &who, &game.Points)
		f.check(err)
		game.Player = player(who)
		games = append(games, game)
	}
	var ranks []int
	for _, outcome := range f.record(games...) {
		ranks = append(ranks, outcome.Rank)
	}
	return fmt.Sprint(ranks)
}

func (f *fixture) record(games ...store.Game) []store.Outcome {
	f.t.Helper()
	outcomes, err := f.Record(f.t.Context(), games)
	f.check(err)
	return outcomes
}

// names lists the first table after a restart.
func (f *fixture) names() string {
	f.t.Helper()
	f.restart()
	var names []string
	for _, table := range f.Tables()[:min(len(f.Tables()), 1)] {
		for _, e := range table.Entries {
			names = append(names, e.Name)
		}
	}
	return strings.Join(names, " ")
}

func (f *fixture) statuses(text string) string {
	f.t.Helper()
	var players []store.Player
	for who := range strings.FieldsSeq(text) {
		players = append(players, player(who))
	}
	statuses, err := f.Check(f.t.Context(), players)
	f.check(err)
	return fmt.Sprintf("%q", statuses)
}

func (f *fixture) want(got, want string) {
	f.t.Helper()
	if got != want {
		f.t.Errorf("got %s, want %s", got, want)
	}
}
