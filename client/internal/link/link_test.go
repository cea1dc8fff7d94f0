package link

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"netsnake/client/internal/panics"
	"netsnake/wire"
	"netsnake/wire/live"
)

func frame(score int32) []byte {
	return (&wire.Frame{Cells: make([]int32, 25), Score: score}).Append(nil)
}

var gameOver = wire.AppendWord(nil, wire.GameOver)

func start(dial Dialer) *Link { return Start(dial, Target{Addr: "host:1"}, nil, panics.NewCatcher()) }

func over(conn net.Conn) *Link {
	return start(func(context.Context, Target) (net.Conn, error) { return conn, nil })
}

// rest returns the events up to and with the end.
func rest(l *Link) (events []Event) {
	for len(events) == 0 || !events[len(events)-1].End {
		<-l.Ready()
		events = append(events, l.Take()...)
	}
	return events
}

func ending(l *Link) error {
	events := rest(l)
	return events[len(events)-1].Err
}

func message(m wire.Message) []byte { return wire.AppendMessage(nil, m) }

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
	return ending(over(client))
}

func TestFailuresAreExplained(t *testing.T) {
	const check, first = " (check the address and port)", "no game from host:1: "
	good := frame(0)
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
		{slices.Concat(good, message(wire.Welcome{}), message(wire.Goodbye{Text: "no golf"}), gameOver), false, 0, first + "no golf"},
		{good, false, 15 * time.Second, "lost host:1: it sent no frame for 15s"},
		{good, true, 0, "lost host:1: it closed the connection"},
		{slices.Concat(good, good[:9]), true, 0, "lost host:1: it closed the connection inside a frame"},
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
			_, _ = server.Write(frame(0))
			accepted <- server
		}
	}()
	l := Start(func(ctx context.Context, to Target) (net.Conn, error) { return DialTCP(ctx, to.Addr) }, Target{Addr: listener.Addr().String()}, []byte("hi"), panics.NewCatcher())
	<-l.Ready()
	if l.conn == nil {
		t.Fatal(ending(l))
	}
	server := <-accepted
	t.Cleanup(func() { server.Close(); l.Leave() })
	return l, server
}

// The original server never closes, and a key or a close that comes late can crash it.
func TestGameOverClosesAtOnceEvenIfNobodyTakesTheFrames(t *testing.T) {
	l, server := connect(t)
	l.Send([]byte("w"))
	game := append(message(wire.Countdown{}), (&wire.Frame{Cells: make([]int32, 25), Ate: true}).Append(nil)...)
	for score := range int32(100) {
		game = append(game, frame(score)...)
	}
	if _, err := server.Write(append(game, gameOver...)); err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(server); string(got) != "hiw" || err != nil {
		t.Errorf("the server got %q and %v, want the hello, one key and a clean close", got, err)
	}

	<-l.closed
	events := rest(l)
	ate := slices.ContainsFunc(events, func(e Event) bool { return e.Frame.Ate })
	if len(events) != backlog+1 || events[0].Message == nil || events[backlog-1].Frame.Score != 99 || events[backlog].Err != nil || !ate {
		t.Errorf("got %+v, want the message, the newest frames with the meal, and a game over", events)
	}
}

func TestFloodOfMessagesEndsTheGame(t *testing.T) {
	l, server := connect(t)
	_, _ = server.Write(slices.Repeat(message(wire.Countdown{}), 2*maxMessages))
	<-l.closed
	if err := ending(l); err == nil || !strings.HasSuffix(err.Error(), "flood of messages") {
		t.Errorf("got %v", err)
	}
}

func TestRostersThatNobodyTakesAreNoFlood(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server := net.Pipe()
		l := over(client)
		for spectators := range 10 * maxMessages {
			_, _ = server.Write(append(message(wire.Roster{Spectators: spectators}), frame(0)...))
		}
		_, _ = server.Write(gameOver)
		<-l.closed
		events := rest(l)
		var counts []int
		for _, e := range events {
			if roster, ok := e.Message.(wire.Roster); ok {
				counts = append(counts, roster.Spectators)
			}
		}
		if err := events[len(events)-1].Err; err != nil || len(events) > 2*backlog || counts[0] != 0 || counts[len(counts)-1] != 10*maxMessages-1 {
			t.Errorf("got %v after %d events with the rosters %v; want a few, with the first and the last", err, len(events), counts)
		}
	})
}

// A stoppedConn is read by a process that is stopped for a minute before its first read.
type stoppedConn struct {
	net.Conn
	sleep func()
}

func (c stoppedConn) Read(b []byte) (int, error) {
	c.sleep()
	return c.Conn.Read(b)
}

func TestBeingStoppedIsNotTheServersFault(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server := net.Pipe()
		go func() { _, _ = server.Write(append(frame(0), gameOver...)) }()
		if err := ending(over(stoppedConn{client, sync.OnceFunc(func() { time.Sleep(time.Minute) })})); err != nil {
			t.Error(err)
		}
	})
}

func TestDialingTimesOutAndCanBeCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		silent := func(ctx context.Context, _ Target) (net.Conn, error) {
			<-ctx.Done()
			return nil, explainDial(ctx.Err())
		}
		began := time.Now()
		start(silent).Leave()
		if time.Since(began) != dialGrace {
			t.Errorf("leaving took %v", time.Since(began))
		}
		began = time.Now()
		const want = "connect to host:1: no answer for 5s (check the address and port)"
		if err := ending(start(silent)); time.Since(began) != connectTimeout || err.Error() != want {
			t.Errorf("after %v: %v", time.Since(began), err)
		}
	})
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
		go func() { _, _ = server.Write(frame(0)) }()
		l := over(conn)
		<-l.Ready()
		go l.Leave()
		<-conn.halfClosed

		var err error
		taken := 0
		for ; err == nil; taken++ {
			time.Sleep(300 * time.Millisecond)
			_, err = server.Write(frame(0))
		}
		if taken != 4 || !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("write %d, at 300 ms each, failed with %v; want the first after 1s to find it closed", taken, err)
		}
	})
}

func TestLeavingIsACleanCloseOverTCP(t *testing.T) {
	l, server := connect(t)
	go l.Leave()
	if got, err := io.ReadAll(server); string(got) != "hi" || err != nil {
		t.Errorf("the server got %q and %v", got, err)
	}
}

func TestUpdatesAreNeverDropped(t *testing.T) {
	l, server := connect(t) // which has sent a frame
	stream := message(wire.Joined{Token: "secret"})
	for i := range 2 * maxMessages {
		stream = (&live.Update{HasPong: true, Pong: live.Pong{Value: uint16(i)}}).Append(stream)
	}
	_, _ = server.Write(append(stream, gameOver...))
	<-l.closed
	events := rest(l)[1:]
	if len(events) != 2*maxMessages+2 || events[len(events)-1].Err != nil {
		t.Fatalf("got %d events, of which the last is %+v", len(events), events[len(events)-1])
	}
	for i, e := range events[1 : len(events)-1] {
		if u, err := live.ParseUpdate(e.Update); err != nil || int(u.Pong.Value) != i {
			t.Fatalf("update %d is %+v, %v", i, u, err)
		}
	}
}

func TestFloodOfUpdatesEndsTheLink(t *testing.T) {
	l, server := connect(t)
	_, _ = server.Write(append(message(wire.Joined{Token: "secret"}), slices.Repeat(new(live.Update).Append(nil), maxUpdates+1)...))
	<-l.closed
	if err := ending(l); err == nil || !strings.HasSuffix(err.Error(), "flood of messages") {
		t.Errorf("got %v", err)
	}
}

func TestLiveResultCanBeAcknowledged(t *testing.T) {
	l, server := connect(t)
	if _, err := server.Write(slices.Concat(message(wire.Joined{Token: "t"}), message(wire.Result{}), gameOver)); err != nil {
		t.Fatal(err)
	}
	rest(l)
	l.Send([]byte("leave"))
	l.Leave()
	if got, err := io.ReadAll(server); string(got) != "hileave" || err != nil {
		t.Errorf("the server got %q and %v", got, err)
	}
}
