package loop

import (
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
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

// queuedPlayer returns a player of a world whose tick is in the backlog, and who has read all that came before.
func queuedPlayer(t *testing.T) (l bareLoop, player socket.Conn, c *Conn) {
	l = newBareLoop(t, endless(), slog.DiscardHandler)
	player = l.join("SNK1" + string(wire.AppendMessage(nil, wire.Join{Mode: wire.World})))
	l.iterations(1)
	arrived(player)
	c = l.conns.At(0)
	c.Session.Pending.Board = true
	l.ServeSoon(c.Session)
	return l, player, c
}

func arrived(client socket.Conn) (bytes int) {
	bytes, _ = client.Read(make([]byte, 1<<16))
	return bytes
}

// Or else the world's own loop would send to all who steer, with no help.
func TestInputLeavesAQueuedTickToItsTurn(t *testing.T) {
	l, player, c := queuedPlayer(t)
	_, _ = player.Write([]byte(up))
	l.handleEvent(c, poller.Read)
	early := arrived(player)
	l.serveBacklog()
	if inTurn := arrived(player); early > 0 || inTurn == 0 {
		t.Errorf("%d bytes came out of turn, and %d in it", early, inTurn)
	}
}

func TestAnEndingDoesNotWaitInTheBacklog(t *testing.T) {
	l, player, _ := queuedPlayer(t)
	l.enterPhase(stopping)
	if bytes, players := arrived(player), l.group.Counters.Players.Load(); bytes == 0 || players != 0 {
		t.Errorf("%d bytes came, and %d players are counted", bytes, players)
	}
}

func TestANewcomerDoesNotInheritAPlaceInTheBacklog(t *testing.T) {
	l, _, c := queuedPlayer(t)
	l.drop(c, "it has gone")
	if newcomer := l.join(""); l.conns.Find(0) == nil || arrived(newcomer) == 0 {
		t.Error("the one who has its index got no first frame")
	}
}

// A slowHandler takes two fifths of a slice over each handshake.
type slowHandler struct{ firstLoopHandler }

func (slowHandler) Handshake(*Loop, *Conn) { time.Sleep(leastSlice * 2 / 5) }

func TestWhatALoopServesAloneGetsOneSliceAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newBareLoop(t, endless(), slog.DiscardHandler)
		l.group.handler = slowHandler{}
		for index := range int32(7) {
			l.join("")
			l.conns.At(index).Session.State = session.Handshaking
			l.backlog.unfinished = append(l.backlog.unfinished, index)
		}
		for _, want := range []int{4, 1, 0} {
			l.serveBacklog()
			if left := len(l.backlog.unfinished); left != want {
				t.Fatalf("%d are left, want %d", left, want)
			}
		}
	})
}
