package store_test

import (
	"fmt"
	"strings"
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
		f.want(fmt.Sprint(f.Tables()[0].Entries), "[{di 70 2026-12-25} {bo 50 2026-12-25} {cy 40 2026-12-25} {ann 30 2026-12-25}]")
	})
}

func TestKeepsTheTop100AcrossARestart(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		games := []store.Game{{Table: atUsualPace(wire.Table{Mode: wire.Duel, Speed: wire.Normal, Rows: 20, Cols: 30}), Player: player("0"), Points: 1}}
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
		f.check(f.Restore(t.Context(), store.RecordsOf([]wire.Scores{{Table: solo.Table, Entries: stored}}))) // as 1.0.0 could leave them
		f.Adopt(t.Context(), atUsualPace)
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

// playDaily enters a score in the challenge of a day that is so many after the fixture's.
func (f *fixture) playDaily(days int) {
	date := f.now.AddDate(0, 0, days).Format(time.DateOnly)
	f.record(store.Game{Table: atUsualPace(wire.Table{Mode: wire.Daily, Level: date}), Player: player("ann"), Points: 10})
}

func (f *fixture) levels() string {
	f.restart()
	var levels []string
	for _, table := range f.Tables() {
		levels = append(levels, table.Level)
	}
	return strings.Join(levels, " ")
}

func TestOldDailyTablesArePruned(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		for day := range 10 {
			f.playDaily(day)
		}
		f.want(f.levels(), "2026-12-27 2026-12-28 2026-12-29 2026-12-30 2026-12-31 2027-01-01 2027-01-02 2027-01-03")
		all, err := f.Dump(t.Context())
		f.want(fmt.Sprint(all.Describe(), err), "scores: 8, owned names: 0, bans: 0<nil>")
	})
}

func TestAClockThatIsFastForAMomentDeletesNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		right := f.now
		f.playDaily(0)
		f.check(f.Ban(t.Context(), store.Ban{Target: store.Target{Name: "rude"}, Until: f.now.AddDate(0, 0, 7).Unix()}))

		f.now = right.AddDate(0, 0, 9)
		f.playDaily(0)
		f.check(f.Ban(t.Context(), store.Ban{Target: store.Target{Name: "other"}}))

		f.now = right
		f.want(f.levels(), "2026-12-25 2027-01-03")
		if _, banned := f.Summary().BanOn(store.Client{Name: "rude"}, f.now); !banned {
			t.Error("the ban has gone")
		}
	})
}

func TestRealScoresComeBackWhenMadeUpNamesAreRemoved(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		f.score("ann/A 30 bo 20")
		var pests []string
		var games []store.Game
		for i := range 100 {
			pests = append(pests, fmt.Sprint("pest", i))
			games = append(games, store.Game{Table: solo, Player: player(pests[i]), Points: 1000})
		}
		f.record(games...)
		f.want(f.score("cy 10 bo 40"), "[0 0]") // while they are out of sight
		f.restart()
		_, err := f.Remove(t.Context(), pests...)
		f.check(err)
		f.want(f.names(), "bo ann cy")
	})
}

func TestANewNameNeedsLeave(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, f *fixture) {
		f.score("ann 10")
		never := func() bool { return false }
		var games []store.Game
		for _, name := range []string{"ANN", "bo/B", "anonymous"} {
			games = append(games, store.Game{Table: solo, Player: player(name), Points: 20, MayAddName: never})
		}
		f.want(fmt.Sprint(f.record(games...)), "[{1 {0 0} false} {0 {0 0} true} {2 {0 0} false}]")
		f.want(f.statuses("bo/C"), `["free"]`)
	})
}

func TestBeyondTheLimitOnNamesOnlyAPlaceInATableIsKept(t *testing.T) {
	store.SetMaxNames(t, 100)
	f := newFixture(t, backends["bbolt"](t))
	var crowd strings.Builder
	for i := range 100 {
		fmt.Fprint(&crowd, " name", i, " 50")
	}
	f.score(crowd.String())
	f.want(f.score("low/L 10 high/H 90")+f.statuses("low/X high/X"), `[0 1]["free" "taken"]`)
}

func TestATableHoldsOnlyGamesThatCanBeCompared(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, f *fixture) {
		slower, pond, otherPond, renamed, easy := solo, solo, solo, solo, solo
		easy.Skill = wire.EasySkill
		slower.Delay = 400
		pond.Level, pond.Walls = "pond", "these"
		otherPond.Level, otherPond.Walls = "pond", "those"
		renamed.Level, renamed.Walls = "lake", "these"
		var ranks []int
		for i, table := range []store.TableID{solo, slower, pond, otherPond, renamed, easy} {
			ranks = append(ranks, f.record(store.Game{Table: table, Player: player(fmt.Sprint("p", i)), Points: 50 - i})[0].Rank)
		}
		f.want(fmt.Sprint(ranks), "[1 1 1 1 2 1]")
		f.restart()
		var scores []int
		for _, table := range f.Tables() {
			scores = append(scores, table.Entries[0].Score)
		}
		f.want(fmt.Sprint(scores), "[50 45 49 48 47]")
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
