package server_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/server"
	"netsnake/wire"
)

var writeSample = flag.Bool("write-sample", false, "rewrite the sample of the state; a released one must never change")

// sampleState fails to load if any package's list of its state has changed without a new archive.Version.
const sampleState = "testdata/state-2.bin"

var sampleSessions = []string{
	`ann in duel "den"`, `anonymous in wrap ""`, `bob in duel "den"`, `cy in duel "den"`,
	`di in world "club"`, `ed in arena ""`, `flo in daily ""`, `gus in solo ""`, `hal in world "club"`, "no game",
}

func sampleConfig(link *operator.Link) epollsrv.Config {
	c := epollsrv.DefaultConfig()
	c.Listeners = []epollsrv.Listener{{Addr: "127.0.0.1:0", Mode: wire.Wrap}}
	c.Loops, c.Delay, c.Operator = 2, wire.MaxDelay, link
	return c
}

// busyState returns the state of a server that has the sampleSessions.
func busyState(t *testing.T) []byte {
	var link operator.Link
	r := listen(t, sampleConfig(&link)).serve()
	r.join().frame()
	half := r.join()
	half.send("SNK1" + string(wire.AppendMessage(nil, wire.Join{Name: "late"})[:10]))
	next[wire.Welcome](half)
	for _, join := range []wire.Join{
		{Name: "ann", Mode: wire.Duel, Room: "den", Stay: true}, {Name: "bob", Room: "den", Stay: true}, {Name: "cy", Room: "den", Stay: true},
		{Name: "di", Mode: wire.World, Room: "club", Stay: true}, {Name: "ed", Mode: wire.Arena}, {Name: "flo", Mode: wire.Daily}, {Name: "gus", Mode: wire.Solo},
		{Name: "hal", Room: "club", Stay: true},
	} {
		join.Live = true
		p := r.join().live(join)
		p.answer()
		if join.Name == "gus" {
			p.reset() // the session waits for a resume
		} else {
			pingFrom(t, []livePlayer{p})
		}
	}
	state, err := link.Server.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func sessionsIn(state []byte, change func(*epollsrv.Config)) ([]string, error) {
	link := operator.Link{State: state, Trial: true}
	c := sampleConfig(&link)
	change(&c)
	trial, err := newServer(c, usualTimeouts)
	if err != nil {
		return nil, err
	}
	sessions := link.Server.(*server.Server).DescribeSessions()
	_ = trial.Shutdown(ended())
	return sessions, nil
}

func TestTodaysStateAndTheSampleAreRead(t *testing.T) {
	t.Parallel()
	today := busyState(t)
	if *writeSample {
		if err := os.WriteFile(sampleState, today, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	sample, err := os.ReadFile(sampleState)
	if err != nil {
		t.Fatal(err)
	}
	for name, state := range map[string][]byte{"today's state": today, sampleState: sample} {
		got, err := sessionsIn(state, func(*epollsrv.Config) {})
		if diff := cmp.Diff(sampleSessions, got); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", name, err, diff)
		}
	}
}

func TestStateThatDoesNotFitIsRefused(t *testing.T) {
	t.Parallel()
	sample, _ := os.ReadFile(sampleState)
	for want, change := range map[string]func(*epollsrv.Config){
		"the games are in the dialect": func(c *epollsrv.Config) { c.Dialect.Rows++ },
		"the state has 1 listeners":    func(c *epollsrv.Config) { c.Listeners = append(c.Listeners, c.Listeners[0]) },
		"the state is cut short":       func(c *epollsrv.Config) { c.Operator.State = sample[:len(sample)/2] },
	} {
		if _, err := sessionsIn(sample, change); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestGamesGoOnAfterAnExecThatFails(t *testing.T) {
	t.Parallel()
	c := roomy()
	c.Operator = new(operator.Link)
	r := listen(t, c).serve()
	early := r.join()
	frames := []wire.Frame{early.frame()}
	var late *player
	failure := errors.New("no such program")
	err := c.Operator.Server.HandOver(func(_ []byte, fds []int) error {
		if len(fds) != 2 {
			t.Errorf("got the descriptors %v, want the listener's and the player's", fds)
		}
		late = r.join()
		return failure
	})
	if !errors.Is(err, failure) {
		t.Fatal(err)
	}
	for late.frame(); len(frames) < 20; {
		frames = append(frames, early.frame())
	}
	if got := path(frames); got != strings.Repeat(">", 19) {
		t.Errorf("the snake went %s", got)
	}
}

func TestTheStateOfRelease110IsRefused(t *testing.T) {
	t.Parallel()
	old, _ := os.ReadFile("testdata/state-1.bin")
	if _, err := sessionsIn(old, func(*epollsrv.Config) {}); fmt.Sprint(err) != "the state is from a release whose games cannot be carried over: restart the server" {
		t.Error(err)
	}
}
