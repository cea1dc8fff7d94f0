package socket

import (
	"errors"
	"io"
	"net"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

var limits = Limits{ReceiveBuffer: 16 << 10, SendBuffer: 32 << 10, Unsent: 5000, DeadLink: 15 * time.Second}

func await(t *testing.T, fd int) {
	t.Helper()
	for {
		n, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 30_000)
		if n == 1 {
			return
		} else if !errors.Is(err, unix.EINTR) {
			t.Fatalf("nothing arrived: %v", err)
		}
	}
}

func pair(t *testing.T) (Conn, net.Conn) {
	t.Helper()
	l, err := Listen(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}, limits)
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	if _, _, err := l.Accept(); !errors.Is(err, ErrNoneWaiting) {
		t.Fatalf("Accept with nobody there: %v", err)
	}
	client, err := net.Dial("tcp", l.Addr.String())
	if err != nil {
		t.Fatal(err)
	}
	await(t, l.FD)
	conn, peer, err := l.Accept()
	if err != nil || peer.String() != client.LocalAddr().String() {
		t.Fatalf("accepted %v, %v, want %v", peer, err, client.LocalAddr())
	}
	t.Cleanup(func() { conn.Close(); client.Close() })
	return conn, client
}

func TestAcceptedSocketsInheritTheLimits(t *testing.T) {
	conn, _ := pair(t)
	for name, o := range map[string]option{
		"SO_SNDBUF":         {unix.SOL_SOCKET, unix.SO_SNDBUF, 64 << 10}, // the kernel doubles it
		"SO_RCVBUF":         {unix.SOL_SOCKET, unix.SO_RCVBUF, 32 << 10},
		"SO_KEEPALIVE":      {unix.SOL_SOCKET, unix.SO_KEEPALIVE, 1},
		"TCP_KEEPIDLE":      {unix.IPPROTO_TCP, unix.TCP_KEEPIDLE, 5},
		"TCP_KEEPINTVL":     {unix.IPPROTO_TCP, unix.TCP_KEEPINTVL, 2},
		"TCP_NODELAY":       {unix.IPPROTO_TCP, unix.TCP_NODELAY, 1},
		"TCP_NOTSENT_LOWAT": {unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, 5000},
		"TCP_USER_TIMEOUT":  {unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, 15_000},
	} {
		if got, err := unix.GetsockoptInt(int(conn), o.level, o.name); got != o.value || err != nil {
			t.Errorf("%s = %d, %v, want %d", name, got, err, o.value)
		}
	}
}

func TestNothingBlocks(t *testing.T) {
	conn, client := pair(t)
	buffer := make([]byte, 1<<20)
	if n, err := conn.Read(buffer); n != 0 || err != nil {
		t.Errorf("Read with no input = %d, %v", n, err)
	}

	sent := 0
	for n := 1; n > 0; sent += n {
		var err error
		n, err = conn.Write(buffer)
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := conn.CloseWrite(); err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(client); len(got) != sent || err != nil {
		t.Errorf("%d of %d bytes arrived: %v", len(got), sent, err)
	}

	client.Close()
	await(t, int(conn))
	if _, err := conn.Read(buffer); !errors.Is(err, io.EOF) {
		t.Errorf("Read after the peer closed: %v", err)
	}
}
