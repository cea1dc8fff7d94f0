package epollsrv

import (
	"net"
	"slices"
	"testing"

	"netsnake/wire"
)

func TestPlayingListsPlayersButNotSpectators(t *testing.T) {
	c := endless()
	c.Listeners = append(c.Listeners, Listener{Addr: "127.0.0.1:0", Mode: wire.Duel})
	r := listen(t, c).serve()
	dial(t, net.Dialer{}, r.Addrs()[1].String()).frame()
	next[wire.Joined](r.join().greet(wire.Watch{}))
	next[wire.Joined](r.join().greet(wire.Join{Name: "ann", Bot: true}))
	r.await("a list of the two", func() bool {
		got := r.Playing()
		return len(got) == 2 && slices.Contains(got, Player{"anonymous", wire.Duel, 0, false}) && slices.Contains(got, Player{"ann", wire.Solo, 0, true})
	})
	for range maxListed * 2 {
		r.join().frame()
	}
	r.await("a full list", func() bool { return len(r.Playing()) == maxListed })
}
