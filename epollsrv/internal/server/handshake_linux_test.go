package server_test

import (
	"crypto/rand"
	"io"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"netsnake/epollsrv/internal/server"
	"netsnake/wire"
	"netsnake/wire/secure"
)

func TestHandshakesThatStallHoldUpNobody(t *testing.T) {
	t.Parallel()
	r := withOneLoop(t, quick(), plainLog)
	offer := wire.AppendMessage(nil, secure.NewOffer().Message())
	halfOffer := r.join()
	halfOffer.send("SNK1" + string(offer[:len(offer)/2]))
	next[wire.Welcome](halfOffer)
	r.encrypted() // and asks for nothing
	halfRecord := r.encrypted()
	_, _ = halfRecord.Write(halfRecord.link.Seal(nil, offer)[:len(offer)/2])

	r.playBeside()
	next[wire.Joined](r.joinAs(wire.Join{}, nil))
}

// A stuckRandom gives a handshake no key until it is freed, which stands for any amount of work.
type stuckRandom struct {
	io.Reader
	stuck func()
	free  <-chan struct{}
}

func (r stuckRandom) Read(b []byte) (int, error) {
	if strings.Contains(string(debug.Stack()), "(*ServerKey).Answer") {
		r.stuck()
		<-r.free
	}
	return r.Reader.Read(b)
}

// It is not parallel, since it replaces the process's source of random bytes.
func TestFloodOfHandshakesStallsNoGame(t *testing.T) {
	const mayWait, tooMany = 20, 10
	usual, stuck, free := rand.Reader, make(chan struct{}), make(chan struct{})
	rand.Reader = stuckRandom{usual, sync.OnceFunc(func() { close(stuck) }), free}
	t.Cleanup(func() { rand.Reader = usual })
	unstick := sync.OnceFunc(func() { close(free) })
	defer unstick()
	server.SetWaitingHandshakes(t, mayWait)

	r := withOneLoop(t, quick(), plainLog)
	offer := secure.NewOffer().Message()
	flood := []*player{r.join().greet(offer)}
	<-stuck
	for range mayWait + tooMany {
		flood = append(flood, r.join().greet(offer))
	}
	r.await("those that are too many to be told so", func() bool { return strings.Count(r.logged(), "too busy") == tooMany })
	r.playBeside()

	unstick()
	for _, p := range flood {
		next[wire.Welcome](p)
		_, _, _ = p.decoder.Receive() // its answer, or a goodbye
	}
	next[wire.Joined](r.joinAs(wire.Join{}, nil))
}
