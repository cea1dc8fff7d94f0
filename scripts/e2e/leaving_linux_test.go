package e2e

import (
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"netsnake/wire"
)

// strictServer goes on sending for a moment after a client has closed its side,
// as the original server does. That one dies if it is reset meanwhile.
//
// Its first games, as many as shortGames, end at once. For the next it closes
// joined, waits for start to be closed, and reports on left how the client went.
type strictServer struct {
	addr          string
	joined, start chan struct{}
	left          chan error
}

func newStrictServer(t *testing.T, shortGames int32) *strictServer {
	t.Helper()
	s := &strictServer{joined: make(chan struct{}), start: make(chan struct{}), left: make(chan error, 1)}
	var games atomic.Int32
	s.addr = mockServer(t, func(conn net.Conn) {
		if games.Add(1) <= shortGames {
			_, _ = conn.Write(wire.AppendWord(frameAt(8), wire.GameOver))
			return
		}
		close(s.joined)
		<-s.start
		_, first := conn.Write(append(frameAt(8), frameAt(9)...))
		_, read := io.Copy(io.Discard, conn)
		_, next := conn.Write(frameAt(10))
		time.Sleep(10 * time.Millisecond) // for a reset to come back
		_, last := conn.Write(frameAt(11))
		conn.Close()
		s.left <- errors.Join(first, read, next, last)
	})
	return s
}

func TestLeavingNeverResetsTheServer(t *testing.T) {
	for name, leave := range map[string]func(*testing.T) *strictServer{
		"q": func(t *testing.T) *strictServer {
			s := newStrictServer(t, 0)
			close(s.start)
			term := netsnake(t, s.addr)
			term.WaitFor("Score")
			quit(t, term)
			return s
		},
		"SIGTERM": func(t *testing.T) *strictServer {
			s := newStrictServer(t, 0)
			close(s.start)
			term := netsnake(t, s.addr)
			term.WaitFor("Score")
			term.Signal(syscall.SIGTERM)
			term.Wait()
			return s
		},
		"x": func(t *testing.T) *strictServer {
			s := newStrictServer(t, 0)
			close(s.start)
			term := netsnake(t, s.addr)
			term.WaitFor("Score")
			term.Press("x")
			return s
		},
		"Ctrl-Z": func(t *testing.T) *strictServer {
			s := newStrictServer(t, 0)
			close(s.start)
			term := underShell(t, s.addr)
			term.WaitFor("Score")
			term.Press("C-z")
			term.WaitFor("stopped, with the modes as they were")
			term.Press("Enter")
			term.WaitFor("You left the game")
			quit(t, term)
			return s
		},
		"--probe": func(t *testing.T) *strictServer {
			s := newStrictServer(t, 0)
			close(s.start)
			run(t, "netsnake", "--probe", s.addr)
			return s
		},
		"q while the next game starts": func(t *testing.T) *strictServer {
			s := newStrictServer(t, 1)
			term := netsnake(t, s.addr)
			term.WaitFor("Game over")
			term.Press("r")
			term.WaitFor("Connecting")
			<-s.joined
			term.Press("q")
			term.Watch("the usual screen", func(screen string) bool { return !strings.Contains(screen, "Connecting") })
			close(s.start)
			term.Wait()
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The client waits only a second, which a stalled machine can miss.
			err := <-leave(t).left
			for retries := 2; retries > 0 && err != nil; retries-- {
				err = <-leave(t).left
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}
