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

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// strictServer goes on sending for a moment after a client has closed its side,
// as the original server does. The original crashes if it gets a TCP reset meanwhile.
//
// Its first shortGames games end at once. For the next it closes joined, waits for
// start to be closed, and sends on left any error that the client's disconnect caused.
type strictServer struct {
	addr          string
	joined, start chan struct{}
	left          chan error
	mayLeave      time.Time // the client cannot have begun to leave before this
}

func newStrictServer(t *testing.T, shortGames int32) *strictServer {
	t.Helper()
	s := &strictServer{joined: make(chan struct{}), start: make(chan struct{}), left: make(chan error, 1), mayLeave: time.Now()}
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
	t.Parallel()
	inPlay := func(leave func(t *testing.T, addr string, joined <-chan struct{})) func(*testing.T) *strictServer {
		return func(t *testing.T) *strictServer {
			s := newStrictServer(t, 0)
			close(s.start)
			leave(t, s.addr, s.joined)
			return s
		}
	}
	onScreen := func(leave func(*testing.T, *rig.Terminal)) func(*testing.T) *strictServer {
		return func(t *testing.T) *strictServer {
			s := newStrictServer(t, 0)
			close(s.start)
			term := netsnake(t, s.addr)
			term.WaitFor("Score")
			s.mayLeave = time.Now()
			leave(t, term)
			return s
		}
	}
	for name, leave := range map[string]func(*testing.T) *strictServer{
		"q":               onScreen(quit),
		"x":               onScreen(func(_ *testing.T, term *rig.Terminal) { term.Press("x", "Enter") }),
		"SIGTERM":         onScreen(func(_ *testing.T, term *rig.Terminal) { term.Signal(syscall.SIGTERM) }),
		"a closed window": onScreen(func(_ *testing.T, term *rig.Terminal) { term.HangUp() }),
		"--probe":         inPlay(func(t *testing.T, addr string, _ <-chan struct{}) { run(t, "netsnake", "--probe", addr) }),
		"Ctrl-Z": inPlay(func(t *testing.T, addr string, _ <-chan struct{}) {
			term := underShell(t, addr)
			term.WaitFor("Score")
			term.Press("C-z")
			term.WaitFor("stopped, with the modes as they were")
			term.Press("Enter")
			term.WaitFor("You left the game")
			quit(t, term)
		}),
		"Ctrl-Z, to a bot with no screen": inPlay(func(t *testing.T, addr string, joined <-chan struct{}) {
			bot := rig.Start(t, rig.Command(t, "netsnake"), "--bot", addr)
			rig.Receive(t, joined)
			bot.Signal(syscall.SIGTSTP)
			if got := bot.Wait(); !strings.HasSuffix(got.Stdout, "end=left\n") {
				t.Errorf("got %+v", got)
			}
		}),
		"q while the next game starts": func(t *testing.T) *strictServer {
			s := newStrictServer(t, 1)
			term := netsnake(t, s.addr)
			term.WaitFor("Game over")
			term.Press("r")
			term.WaitFor("Connecting")
			rig.Receive(t, s.joined)
			s.mayLeave = time.Now()
			term.Press("q")
			term.Watch("the usual screen", func(screen string) bool { return !strings.Contains(screen, "Connecting") })
			close(s.start)
			term.Wait()
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The client waits a second for the server to close. After that a reset is its right, and proves nothing.
			rig.WaitUntil(t, "a server that closes in time", func() bool {
				s := leave(t)
				err := rig.Receive(t, s.left)
				if err != nil && time.Since(s.mayLeave) < time.Second {
					t.Fatal(err)
				}
				return err == nil
			})
		})
	}
}

// A window that closes sends one SIGHUP from the kernel, and another from the shell.
func TestSecondSignalDoesNotCutLeavingShort(t *testing.T) {
	t.Parallel()
	halfClosed := make(chan struct{})
	term := netsnake(t, mockServer(t, func(conn net.Conn) {
		_, _ = conn.Write(append(frameAt(8), frameAt(9)...))
		_, _ = io.Copy(io.Discard, conn)
		close(halfClosed)
	}))
	term.WaitFor("Score")
	term.Signal(syscall.SIGHUP)
	rig.Receive(t, halfClosed)
	term.Signal(syscall.SIGHUP)
	if got := term.Wait(); got.Status != 0 {
		t.Errorf("got %+v", got)
	}
}
