package glicko

import (
	"math"
	"testing"
)

// The figures are those of the worked example in Glickman's paper, which rounds as it goes.
func TestThePapersExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(Game{Rating{1400, 30, 0.06}, 1}, Game{Rating{1550, 100, 0.06}, 0}, Game{Rating{1700, 300, 0.06}, 0})
	if math.Abs(got.Value-1464.06) > 0.011 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.06, 151.52 and 0.05999", got)
	}
}

func TestLongRunsStayFinite(t *testing.T) {
	for _, streak := range []int{1, 50, 5000} {
		a, b := Unrated, Unrated
		for i := range 10000 {
			score := float64(i / streak % 2)
			a, b = a.After(Game{b, score}), b.After(Game{a, 1 - score})
		}
		if !(math.Abs(a.Value-1500) < 2000 && a.Deviation > 0 && a.Deviation <= 350) {
			t.Errorf("in streaks of %d: %+v", streak, a)
		}
	}
}

func TestTimeAwayMakesARatingLessSure(t *testing.T) {
	r := Rating{1700, 50, 0.06}
	if year, ever := r.AfterIdle(52), r.AfterIdle(1e6); math.Round(year.Deviation) != 90 || year.Value != 1700 || ever.Deviation != 350 {
		t.Errorf("got %+v and %+v", year, ever)
	}
}
