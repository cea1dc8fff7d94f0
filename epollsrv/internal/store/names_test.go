package store_test

import (
	"testing"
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
			f.check(err)
			if released != want {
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
