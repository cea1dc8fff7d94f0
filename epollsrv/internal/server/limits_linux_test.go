package server_test

import (
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv/internal/server"
	"netsnake/wire"
)

func (r *rig) joinFrom(host string) *player {
	return dial(r.t, net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(host)}}, r.Addrs()[0].String())
}

func (p *player) wantRefusal() {
	p.t.Helper()
	if frames := p.rest(); len(frames) > 0 {
		p.t.Fatalf("got %d frames, want a bare game over", len(frames))
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	c := endless()
	c.MaxPlayers, c.MaxPerAddr = 2, 1
	r := listen(t, c) // so that the greetings are in time
	first, sameAddress := r.joinFrom("127.0.0.2"), r.joinFrom("127.0.0.2")
	second, greeter, typist := r.joinFrom("127.0.0.3"), r.joinFrom("127.0.0.4"), r.joinFrom("127.0.0.5")
	sameAddress.send("SNK1")
	greeter.send("SNK1" + up)
	typist.send(up + left)
	r.serve()

	first.frame()
	second.frame()
	sameAddress.await(wire.Goodbye{Reason: wire.Full, Text: "too many players are connected from your address"})
	greeter.await(wire.Goodbye{Reason: wire.Full, Text: "the server is full"})
	for _, p := range []*player{sameAddress, greeter, typist, r.join()} {
		p.wantRefusal()
	}
	r.awaitLog(fmt.Sprintf("level=WARN msg=refused %v limit=address\n", sameAddress))
	r.awaitLog(fmt.Sprintf("level=WARN msg=refused %v limit=players\n", greeter))
	if s := r.Stats(); s.RefusedFull != 3 || s.RefusedAddress != 1 || s.Players != 2 || s.MaxPlayers != 2 {
		t.Errorf("got %+v, want 3 refused as full, 1 for its address, and 2 of 2 playing", s)
	}
}

func TestRefusalWaitsForAGreeting(t *testing.T) {
	t.Parallel()
	c := endless()
	c.MaxPlayers = 1
	r := listen(t, c).serve()
	r.join().frame()
	began := time.Now()
	r.join().wantRefusal()
	if time.Since(began) < 499*time.Millisecond {
		t.Errorf("refused after %v, want 500ms", time.Since(began))
	}
}

func TestPlaceIsFreeAsSoonAsItsGameIsOver(t *testing.T) {
	c := quick()
	c.MaxPlayers, c.MaxPerAddr = 1, 1
	r := listen(t, c).serve()
	for range 3 {
		if len(r.join().rest()) == 0 { // and it stays connected
			t.Fatal("refused")
		}
	}
}

func TestManyRefusalsTakeFewFiles(t *testing.T) {
	c := endless()
	c.MaxPlayers, c.MaxPerAddr = 1, 0
	r := listen(t, c).serve()
	r.join().frame()
	crowd := make([]*player, server.SpareSockets+100)
	for i := range crowd {
		crowd[i] = r.join()
	}
	r.await("every refusal", func() bool { return r.Stats().RefusedFull == int64(len(crowd)) })
	if open := r.Stats().Connections; open > 1+server.SpareSockets {
		t.Errorf("%d connections are open", open)
	}
	for _, p := range crowd {
		p.wantRefusal()
	}
}

func TestThrottledInputIsHeardInTheEnd(t *testing.T) {
	t.Parallel()
	r := listen(t, endless()).serve()
	began, p := time.Now(), r.join()
	p.send("SNK1" + strings.Repeat(left, 2500))
	p.tell(wire.Join{})
	p.await(wire.Joined{Mode: wire.Solo, Speed: wire.Normal})
	if took := time.Since(began); took < time.Second {
		t.Errorf("2,500 words were read in %v", took)
	}
	r.awaitLog(fmt.Sprintf("level=WARN msg=\"input is too fast\" %v\n", p))
	if got := r.Stats().Throttled; got != 1 {
		t.Errorf("%d clients count as throttled, want 1", got)
	}
}

func TestMessageSize(t *testing.T) {
	r := listen(t, endless()).serve()
	p := r.join()
	p.send("SNK1" + string(wire.AppendWord(nil, -1025)))
	p.await(wire.Goodbye{Reason: wire.Invalid, Text: "a message of 1025 bytes is over the limit of 1024"})
	p.rest()
	r.awaitLog(`cause="a message of 1025 bytes is over the limit of 1024"`)
	if got := r.Stats().BadMessages; got != 1 {
		t.Errorf("%d bad messages, want 1", got)
	}
}
