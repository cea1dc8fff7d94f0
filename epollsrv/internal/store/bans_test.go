package store_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv/internal/store"
)

func TestBansLastUntilTheyExpireOrAreLifted(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		network := store.Target{Network: netip.MustParsePrefix("192.0.2.0/24")}
		for _, ban := range []store.Ban{{Target: network}, {Target: store.Target{Name: "rude"}, Until: f.now.Unix() + 60}, {Target: store.Target{Key: "K"}}} {
			f.check(f.Ban(t.Context(), ban))
		}
		banned := func() (found []bool) {
			f.restart()
			for _, c := range [][2]string{{"ann", "::ffff:192.0.2.9"}, {"rude", "::1"}, {"ann/K", "::1"}, {"", "192.0.3.1"}} {
				who := player(c[0])
				_, ok := f.Summary().BanOn(store.Client{Name: who.Name, Key: who.Key, Addr: netip.MustParseAddr(c[1])}, f.now)
				found = append(found, ok)
			}
			return found
		}
		f.want(fmt.Sprint(banned()), "[true true true false]")
		f.now = f.now.Add(time.Minute)
		lifted, err := f.Unban(t.Context(), network)
		f.want(fmt.Sprint(lifted, err, banned()), "true <nil> [false false true false]")
	})
}

func TestABanIsOverByTheMinuteThatItNames(t *testing.T) {
	for seconds, want := range map[int64]string{60: "00:01 UTC", 61: "00:02 UTC"} {
		if got := (store.Ban{Until: seconds}).Goodbye().Text; !strings.HasSuffix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOnlyAnExpiredBanMakesRoomForAnother(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		bans := make([]store.Ban, 1000)
		for i := range bans {
			bans[i].Name = fmt.Sprint("pest", i)
		}
		bans[500].Until = f.now.Unix() - 1
		f.check(f.Ban(t.Context(), bans...))
		f.check(f.Ban(t.Context(), store.Ban{Target: store.Target{Name: "next"}}))
		err := f.Ban(t.Context(), store.Ban{Target: store.Target{Name: "last"}})
		f.want(fmt.Sprint(err), "there are 1000 bans already (ban a network in place of many addresses)")
	})
}
