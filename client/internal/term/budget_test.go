package term

import (
	"testing"
	"time"
)

func TestBudget(t *testing.T) {
	for rate, want := range map[int]bool{10_000: false, 13_000: true, 1_000_000: true} {
		var b budget
		now := time.Unix(0, 0)
		for range 200 {
			b.spend(rate/10, 80*24, now)
			now = now.Add(time.Second / 10)
		}
		if b.exceeded(now) != want || b.exceeded(now.Add(time.Second)) {
			t.Errorf("at %d bytes a second, exceeded is not %t, or is still so after a quiet second", rate, want)
		}
	}
}
