package store_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv/internal/store"
)

func TestTheFirstKeyToScoreOwnsAName(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, f *fixture) {
		f.want(f.score("alice 10")+f.statuses("alice alice/A anonymous/A"), `[1]["" "free" ""]`)
		f.want(f.score("alice/A 5 Alice/B 20 ａｌｉｃｅ 30"), "[0 0 0]")
		f.restart()
		f.want(f.statuses("ALICE/A alice/B alice"), `["yours" "taken" "taken"]`)
		f.want(f.score("anonymous/A 20 anonymous/B 30 alice/A 40"), "[0 2 1]")
	})
}

func TestAKeyOwnsOnlyAFewNames(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		f.want(f.score("a/A 40 b/A 30 c/A 20 d/A 10"), "[1 2 3 4]")
		f.want(f.statuses("c/A d/A d/B"), `["yours" "too-many" "free"]`)
		for _, want := range []bool{true, false} {
			released, err := f.Release(t.Context(), "B")
			if f.check(err); released != want {
				t.Errorf("released: %t", released)
			}
		}
		f.want(f.names()+f.statuses("d/A b/B"), `a b c d["free" "free"]`)
	})
}

func TestANameThatMixesScriptsIsNeverOwned(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, f *fixture) {
		f.want(f.score("\u0430lice/A 10")+f.statuses("\u0430lice/A \u0430lice/B p\u03b1ul/B"), `[1]["mixed" "mixed" "mixed"]`)
		f.want(f.statuses("алиса7/A bora보라/A 山田たろうX/A josé_2/A 42/A"), `["free" "free" "free" "free" "free"]`)
	})
}

// duel records one as its first player does, and returns what it did to that one.
func (f *fixture) duel(id uint64, a, b string, winner int) string {
	f.t.Helper()
	return fmt.Sprint(f.record(store.Game{Player: player(a), Duel: &store.Duel{ID: id, Players: [2]store.Player{player(a), player(b)}, Winner: winner}})[0].Rating)
}

func TestDuelsBetweenOwnersAreRatedOnce(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		f.score("ann/A 10 al/A 10 bo/B 10")
		for _, rival := range []string{"al/A", "bo/C", "cy/C", "bo"} {
			f.want(f.duel(1, "ann/A", rival, 0), "{0 0}")
		}
		f.want(f.duel(2, "ann/A", "bo/B", 0), "{1662 162}")
		f.want(f.duel(2, "bo/B", "ann/A", 1), "{1338 -162}")
		f.want(f.duel(3, "bo/B", "ann/A", -1), "{1423 85}")
		f.restart()
		f.want(fmt.Sprint(f.Summary().TopRatings()), "[{ann 1577 2} {bo 1423 2}]")

		removed, err := f.Remove(t.Context(), "ANN")
		f.want(fmt.Sprint(removed, err, f.Summary().TopRatings())+f.names()+f.statuses("ann/A"), `2 <nil> [{bo 1423 2}]al bo["yours"]`)
	})
}

func TestBansLastUntilTheyExpireOrAreLifted(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		network := store.Target{Network: netip.MustParsePrefix("192.0.2.0/24")}
		for _, ban := range []store.Ban{{Target: network}, {Target: store.Target{Name: "rude"}, Until: f.now.Unix() + 60}, {Target: store.Target{Key: "K"}}} {
			f.check(f.Ban(t.Context(), ban))
		}
		banned := func() (found []bool) {
			f.restart()
			for _, c := range [][2]string{{"ann", "::ffff:192.0.2.9"}, {"rude", "::1"}, {"ann/K", "::1"}, {"", "192.0.3.1"}} {
				_, ok := f.Summary().BanOn(player(c[0]), netip.MustParseAddr(c[1]), f.now)
				found = append(found, ok)
			}
			return found
		}
		f.want(fmt.Sprint(banned()), "[true true true false]")
		f.now = f.now.Add(time.Minute)
		lifted, err := f.Unban(t.Context(), network)
		f.want(fmt.Sprint(lifted, err, banned(), len(f.Summary().Bans)), "true <nil> [false false true false] 1")
	})
}

func TestABanIsOverByTheMinuteThatItNames(t *testing.T) {
	for seconds, want := range map[int64]string{60: "00:01 UTC", 61: "00:02 UTC"} {
		if got := (store.Ban{Until: seconds}).Goodbye().Text; !strings.HasSuffix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
