package loop

import (
	"testing"
	"time"
)

func TestOnlyABusyLoopGathers(t *testing.T) {
	const ms = time.Millisecond
	var g gatherer
	for i, wait := range []struct {
		now     time.Duration
		events  int
		backlog bool
		want    time.Duration
	}{
		{5 * ms, 1, false, never},
		{6 * ms, 1, false, never},
		{6 * ms, 1, false, 7 * ms},
		{7 * ms, 9, false, 8 * ms},
		{8 * ms, 256, true, never},
		{8 * ms, 9, false, 9 * ms},
		{9 * ms, 0, false, never}, // so an idle loop blocks
	} {
		g.count(wait.events, wait.now, wait.backlog)
		if g.until() != wait.want {
			t.Errorf("after wait %d it sleeps until %v, want %v", i, g.until(), wait.want)
		}
	}
}
