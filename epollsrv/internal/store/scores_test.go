package store_test

import (
	"fmt"
	"testing"
	"time"

	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

func TestRanks(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, f *fixture) {
		f.want(f.score("ann 30"), "[1]")
		f.want(f.score("bo 30"), "[2]") // the older stays ahead
		f.want(f.score("ann 30 ann 20"), "[0 0]")
		f.want(f.score("cy 40 bo 50"), "[2 1]")
		f.want(f.score("di 60 di 70 di 70"), "[0 1 0]")
		f.want(fmt.Sprint(f.Tables()), "[{{solo normal 20 30 } [{di 70 2026-12-25} {bo 50 2026-12-25} {cy 40 2026-12-25} {ann 30 2026-12-25}]}]")
	})
}

func TestKeepsTheTop100AcrossARestart(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		games := []store.Game{{Table: wire.Table{Mode: wire.Duel, Speed: wire.Normal, Rows: 20, Cols: 30}, Player: player("0"), Points: 1}}
		for i := range 150 {
			games = append(games, store.Game{Table: solo, Player: player(fmt.Sprint(i)), Points: 1 + i*7%150})
		}
		outcomes := f.record(games...)
		f.restart()
		tables := f.Tables()
		if len(tables) != 2 || len(tables[0].Entries) != 100 || outcomes[0].Rank != 1 {
			t.Fatalf("the tables are %v", tables)
		}
		for i, g := range games[1:] {
			if rank := outcomes[1+i].Rank; (rank == 0) != (g.Points <= 50) || rank != 0 && (rank != 151-g.Points || tables[0].Entries[rank-1].Name != g.Name) {
				t.Errorf("%v has rank %d", g, rank)
			}
		}
	})
}

func TestNamesThatReadTheSameShareAnEntry(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		stored := []wire.Entry{{Name: "Ann", Score: 50}, {Name: "bo", Score: 40}, {Name: "ann", Score: 30}, {Name: "ANN", Score: 20}}
		f.check(f.Restore(t.Context(), store.RecordsOf([]wire.Scores{{Table: solo, Entries: stored}}))) // as 1.0.0 could leave them
		for _, step := range [][2]string{
			{"BO 45", "[2] Ann BO ann ANN"},
			{"ｂｏ 45", "[0] Ann BO ann ANN"},
			{"ann 40", "[0] Ann BO ann ANN"},
			{"aNN 60", "[1] aNN BO ann ANN"}, // it takes the place of the best
			{"ANN 70", "[1] ANN aNN BO ann"}, // or of the one that is spelt the same
		} {
			f.want(f.score(step[0])+" "+f.names(), step[1])
		}
	})
}

func TestOldDailyTablesArePruned(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		f.score("ann 10")
		for range 10 {
			f.now = f.now.AddDate(0, 0, 1)
			f.record(store.Game{Table: wire.Table{Mode: wire.Daily, Level: f.now.UTC().Format(time.DateOnly)}, Player: player("ann"), Points: 10})
		}
		f.restart()
		all, err := f.Dump(t.Context())
		if tables := f.Tables(); err != nil || len(tables) != 9 || len(all) != 10 || tables[0].Level != "2026-12-28" || tables[8].Table != solo {
			t.Errorf("there are %d records, and the tables %v: %v", len(all), tables, err)
		}
	})
}

func TestRestoreReplacesAllOrNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		f.score("ann/A 30")
		backup, err := f.Dump(t.Context())
		f.check(err)
		f.score("bo/B 40")
		for key, value := range map[string]string{"name ann": "[]", "index": `{"tables":[{"mode":"wrap"}]}`, "later": "1"} {
			bad := store.Records{key: []byte(value)}
			if err := f.Restore(t.Context(), bad); err == nil {
				t.Errorf("restored %s", bad)
			}
		}
		f.want(f.names(), "bo ann")
		f.check(f.Restore(t.Context(), backup))
		f.want(fmt.Sprint(len(f.Tables()[0].Entries)), "1")
		f.want(f.names()+f.statuses("ann/B bo/A"), `ann["taken" "free"]`)
	})
}
