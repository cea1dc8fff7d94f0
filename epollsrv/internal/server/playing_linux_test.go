package server_test

import (
	"net"
	"slices"
	"testing"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/server"
	"netsnake/wire"
)

func TestPlayingListsPlayersButNotSpectators(t *testing.T) {
	c := endless()
	c.Listeners = append(c.Listeners, epollsrv.Listener{Addr: "127.0.0.1:0", Mode: wire.Duel})
	r := listen(t, c).serve()
	dial(t, net.Dialer{}, r.Addrs()[1].String()).frame()
	next[wire.Joined](r.join().greet(wire.Watch{}))
	next[wire.Joined](r.join().greet(wire.Join{Name: "ann", Bot: true}))
	r.await("a list of the two", func() bool {
		got := r.Playing()
		return len(got) == 2 && slices.Contains(got, epollsrv.Player{Name: "anonymous", Mode: wire.Duel}) && slices.Contains(got, epollsrv.Player{Name: "ann", Mode: wire.Solo, Bot: true})
	})
	for range server.MaxListed * 2 {
		r.join().frame()
	}
	r.await("a full list", func() bool { return len(r.Playing()) == server.MaxListed })
}
