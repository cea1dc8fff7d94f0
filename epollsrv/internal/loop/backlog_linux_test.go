package loop

import (
	"log/slog"
	"slices"
	"testing"
	"time"

	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/session"
)

func TestEverybodyWaitsAlikeAndNoWaitLeaps(t *testing.T) {
	for _, n := range []int{65, 1000} {
		places, sums, ticks := make([]int, n), make([]int, n), 0
		for now := time.Duration(0); now < turnPeriod; now += 150 * time.Millisecond {
			served := map[int]bool{}
			for place := range n {
				who := inTurn(place, n, now)
				if leap := max(place-places[who], places[who]-place); served[who] || ticks > 0 && leap > 2+n/100 {
					t.Fatalf("at %v, %d of %d goes from place %d to %d", now, who, n, places[who], place)
				}
				served[who], places[who] = true, place
				sums[who] += place
			}
			ticks++
		}
		for who, sum := range sums {
			if mean := sum / ticks; mean < n*45/100 || mean > n*55/100 {
				t.Fatalf("%d of %d has the mean place %d", who, n, mean)
			}
		}
	}
}

func TestABacklogHasAConnectionOnceUntilItIsServed(t *testing.T) {
	var l Loop
	ann, bob := &session.Session{Conn: 7}, &session.Session{Conn: 2}
	l.ServeSoon(ann, bob)
	l.ServeSoon(bob, ann)
	if n := l.backlog.Len(); n != 2 {
		t.Fatalf("two connections have %d places", n)
	}
	l.backlog.take(1)
	l.ServeSoon(ann, bob)
	if want := []delivery{{index: 2}, {index: 7}}; !slices.Equal(l.backlog.unfinished, []int32{7}) || !slices.Equal(l.backlog.deliveries, want) {
		t.Errorf("%v were taken, and then the backlog had %v", l.backlog.unfinished, l.backlog.deliveries)
	}
}

// Or else the world's own loop would send to all who steer, with no help.
func TestInputLeavesAQueuedTickToItsTurn(t *testing.T) {
	l := newBareLoop(t, endless(), slog.DiscardHandler)
	player, buffer := l.join(up), make([]byte, 4096)
	c := l.conns.At(0)
	_, _ = player.Read(buffer)
	c.Session.Pending.Board = true
	l.ServeSoon(c.Session)

	l.handleEvent(c, poller.Read)
	if n, _ := player.Read(buffer); n > 0 {
		t.Errorf("%d bytes came out of turn", n)
	}
	l.serveBacklog()
	if n, err := player.Read(buffer); n == 0 || !l.backlog.isEmpty() {
		t.Errorf("in its turn %d bytes came, with %v", n, err)
	}
}
