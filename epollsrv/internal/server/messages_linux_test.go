package server_test

import (
	"net"
	"testing"

	"netsnake/epollsrv"
	"netsnake/wire"
)

// await reads on until a message comes.
func (p *player) await(want wire.Message) {
	p.t.Helper()
	for {
		if _, m, err := p.decoder.Receive(); err != nil {
			p.t.Fatalf("waiting for %#v: %v", want, err)
		} else if m == want {
			return
		}
	}
}

func (p *player) tell(m wire.Message) { p.send(string(wire.AppendMessage(nil, m))) }

func (p *player) greet(request wire.Message) *player {
	p.send("SNK1" + string(wire.AppendMessage(nil, request)))
	return p
}

// next reads on until a message of type M comes.
func next[M wire.Message](p *player) M {
	p.t.Helper()
	for {
		_, m, err := p.decoder.Receive()
		if found, ok := m.(M); ok {
			return found
		} else if err != nil {
			p.t.Fatalf("waiting for a %T: %v", found, err)
		}
	}
}

func TestGreetedGameBesideAClassicOne(t *testing.T) {
	t.Parallel()
	r := listen(t, quick())
	p := r.join()
	p.send("SNK1d\x00\x00\x00")
	p.tell(wire.Join{Speed: wire.Slow})
	r.serve().join().playQuick()
	p.await(wire.Result{Cause: wire.HitWall, Length: 3, Heading: 3})
	if frames := p.rest(); len(frames) > 0 {
		t.Errorf("%d frames follow the result", len(frames))
	}
	r.awaitLog("mode=solo speed=slow")
}

func TestStoppingSaysGoodbyeToAPausedGame(t *testing.T) {
	r := listen(t, endless()).serve()
	p := r.join()
	p.send("SNK1")
	p.tell(wire.Join{})
	p.tell(wire.Pause{Paused: true})
	p.await(wire.Pause{Paused: true})
	go func() { _ = r.Shutdown(ended()) }()
	p.await(wire.Goodbye{Reason: wire.Stopping, Text: "the server stopped"})
	p.rest()
}

func TestRefusedJoinFreesItsPlace(t *testing.T) {
	r := listen(t, endless()).serve()
	p := r.join()
	p.send("SNK1")
	p.tell(wire.Join{Mode: "golf"})
	p.await(wire.Goodbye{Reason: wire.Refused, Text: `there is no mode "golf" here`})
	p.rest()
	p.Close()
	r.awaitEmpty()
}

func TestEachListenerHasItsMode(t *testing.T) {
	c := quick()
	c.Listeners = []epollsrv.Listener{{Addr: "127.0.0.1:0", Mode: wire.Wrap}, {Addr: "127.0.0.1:0"}}
	r := listen(t, c).serve()
	dial(t, net.Dialer{}, r.Addrs()[1].String()).playQuick()
	p := r.join()
	for range 2 * quickFrames {
		p.frame()
	}
	p.Close()
}
