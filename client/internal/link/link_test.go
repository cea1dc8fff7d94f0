package link

import (
	"errors"
	"io"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"netsnake/wire"
)

func frame(cells int, score int32) []byte {
	return (&wire.Frame{Cells: make([]int32, cells), Score: score}).Append(nil)
}

var gameOver = wire.AppendWord(nil, wire.GameOver)

// outcome plays against a server that sends these bytes, and then closes or falls silent.
func outcome(sends []byte, closes bool) error {
	client, server := net.Pipe()
	defer server.Close()
	go func() {
		if len(sends) > 0 {
			_, _ = server.Write(sends)
		}
		if closes {
			server.Close()
		}
	}()
	l, err := Open(client, "host:1")
	if err != nil {
		return err
	}
	for _, ok := <-l.Frames(); ok; {
		_, ok = <-l.Frames()
	}
	return l.Err()
}

func TestFailuresAreExplained(t *testing.T) {
	const check, first = " (check the address and port)", "no game from host:1: "
	good := frame(25, 0)
	for _, test := range []struct {
		sends  []byte
		closes bool
		after  time.Duration // on a fake clock
		want   string
	}{
		{nil, false, 5 * time.Second, first + "it sent no frame for 5s" + check},
		{nil, true, 0, first + "it closed the connection" + check},
		{gameOver, false, 0, first + "it refused us (it may be full, or shutting down)"},
		{[]byte("SSH-2.0-x\r\n"), false, 0, first + `it does not speak Snake: impossible frame length 759714643 (bytes "SSH-"): over 1 MiB` + check},
		{good, false, 15 * time.Second, "lost host:1: it sent no frame for 15s"},
		{good, true, 0, "lost host:1: it closed the connection"},
		{slices.Concat(good, good[:9]), true, 0, "lost host:1: it closed the connection inside a frame"},
		{slices.Concat(good, frame(30, 0)), false, 0, "lost host:1: its map changed from 25 cells to 30"},
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			if err := outcome(test.sends, test.closes); err == nil || err.Error() != test.want || time.Since(began) != test.after {
				t.Errorf("after %v: %v\nwant after %v: %s", time.Since(began), err, test.after, test.want)
			}
		})
	}
}

// connect returns a link over TCP that has had its first frame, and the server's end.
func connect(t *testing.T) (*Link, net.Conn) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	accepted := make(chan net.Conn, 1)
	go func() {
		if server, err := listener.Accept(); err == nil {
			_ = server.SetDeadline(time.Now().Add(time.Minute))
			_, _ = server.Write(frame(25, 0))
			accepted <- server
		}
	}()
	l, err := Dial(listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	server := <-accepted
	t.Cleanup(func() { server.Close(); l.Leave() })
	return l, server
}

// The original server never closes, and a key or a close that comes late can crash it.
func TestGameOverClosesAtOnceEvenIfNobodyTakesTheFrames(t *testing.T) {
	l, server := connect(t)
	l.Send('w')
	var game []byte
	for score := range int32(100) {
		game = append(game, frame(25, score)...)
	}
	if _, err := server.Write(append(game, gameOver...)); err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(server); string(got) != "w\x00\x00\x00" || err != nil {
		t.Errorf("the server got %q and %v, want one key and a clean close", got, err)
	}

	var scores []int32
	for f := range l.Frames() {
		scores = append(scores, f.Score)
	}
	if len(scores) != backlog || scores[backlog-1] != 99 || l.Err() != nil {
		t.Errorf("got the frames %v and %v, want the newest %d and a game over", scores, l.Err(), backlog)
	}
}

// A pipeWithHalfClose records when its owner stops writing.
type pipeWithHalfClose struct {
	net.Conn
	halfClosed chan struct{}
}

func (p pipeWithHalfClose) CloseWrite() error {
	close(p.halfClosed)
	return nil
}

// The original server goes on writing for a tick, and a reset would kill it with SIGPIPE.
func TestLeavingHalfClosesAndDrainsForASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server := net.Pipe()
		conn := pipeWithHalfClose{client, make(chan struct{})}
		go func() { _, _ = server.Write(frame(25, 0)) }()
		l, err := Open(conn, "host:1")
		if err != nil {
			t.Fatal(err)
		}
		go l.Leave()
		<-conn.halfClosed

		taken := 0
		for ; err == nil; taken++ {
			time.Sleep(300 * time.Millisecond)
			_, err = server.Write(frame(25, 0))
		}
		if taken != 4 || !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("write %d, at 300 ms each, failed with %v; want the first after 1s to find it closed", taken, err)
		}
	})
}

func TestLeavingIsACleanCloseOverTCP(t *testing.T) {
	l, server := connect(t)
	go l.Leave()
	if got, err := io.ReadAll(server); len(got) != 0 || err != nil {
		t.Errorf("the server got %q and %v", got, err)
	}
}
