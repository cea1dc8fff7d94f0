package server_test

import (
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"netsnake/wire"
)

func (r *rig) awaitHealth(want string) {
	r.t.Helper()
	r.await("its health to be "+want, func() bool { return fmt.Sprint(r.Health()) == want })
}

func TestHealthTellsOfAStuckLoop(t *testing.T) {
	t.Parallel()
	stuck := make(chan struct{})
	free := sync.OnceFunc(func() { close(stuck) })
	defer free()
	r := listenWith(t, endless(), shortTimeouts, func(h slog.Handler) slog.Handler {
		return trap{Handler: h, Within: "(*Loop).admit", Spring: func() { <-stuck }}
	}).serve()
	r.awaitHealth("<nil>")
	p := r.join()
	r.awaitHealth("a loop is stuck")
	free()
	p.frame()
	r.awaitHealth("<nil>")
	_ = r.Shutdown(ended())
	r.awaitHealth("draining")
}

func TestClientThatIsTooFastLearnsWhy(t *testing.T) {
	c := endless()
	c.MaxConnRate = 1
	r := listen(t, c) // so that the greeting is in time, and all come in the same instant
	for range 10 {
		r.joinFrom("127.0.0.2")
	}
	late, other := r.joinFrom("127.0.0.2"), r.joinFrom("127.0.0.3")
	late.send("SNK1")
	r.serve()
	late.await(wire.Goodbye{Reason: wire.Full, Text: "your address is connecting too often"})
	other.frame()
}

func TestClassroomMeetsNoLimit(t *testing.T) {
	r := listen(t, endless()).serve()
	for range 5 {
		var pupils []*player
		for range 100 {
			pupils = append(pupils, r.join())
		}
		for _, p := range pupils {
			p.frame()
			p.Close()
		}
		r.awaitEmpty()
	}
	if strings.Contains(r.logged(), "refused") {
		t.Error(r.logged())
	}
}

func TestStoppedClientIsNotHeldForEver(t *testing.T) {
	t.Parallel()
	c := quick()
	c.Listeners[0].Mode = wire.Wrap
	timeouts := shortTimeouts
	timeouts.Hold = time.Second
	r := listenWith(t, c, timeouts, plainLog).serve()
	r.joinNarrow()
	r.awaitLog(`cause="it stopped reading" online=0`)
	r.awaitEmpty()
}
