package loop

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"netsnake/wire"
)

func TestSocketMovesWithItsUnreadAndUnsentBytes(t *testing.T) {
	c := endless()
	c.Dialect.Rows, c.Dialect.Cols = 128, 128
	from, home := twoLoops(t, c, slog.DiscardHandler)

	// One read takes the join, a key and half of a message. The rest stays in the socket.
	input := wire.AppendMessage([]byte("SNK1"), wire.Join{Mode: wire.Duel})
	input = append(input, up+strings.Repeat("d\x00\x00\x00", (readLimit-len(input))/4-4)...)
	a, client := from.connect(string(wire.AppendMessage(input, wire.Pause{Paused: true})))
	if err := unix.SetsockoptInt(int(a.sock), unix.SOL_SOCKET, unix.SO_SNDBUF, 1); err != nil {
		t.Fatal(err)
	}
	from.admit(a)
	from.iterations(1)
	if unsent := len(*home.inbox.arrivals[0].moved.conn.unsent); from.conns.Len() != 0 || unsent == 0 {
		t.Fatalf("%d conns stay, and the one that moves has %d bytes unsent", from.conns.Len(), unsent)
	}

	var output []byte
	for i, buffer := 0, make([]byte, 1<<16); i < 1000 && !bytes.Contains(output, []byte("paused")); i++ {
		home.iterations(1)
		n, _ := client.Read(buffer)
		output = append(output, buffer[:n]...)
	}
	var got []string
	for d := wire.NewDecoder(bytes.NewReader(output)); len(got) < 6; {
		f, m, err := d.Receive()
		got = append(got, fmt.Sprintf("%T %d %v", m, f.HeadX, err))
	}
	const want = "[<nil> 64 <nil> wire.Welcome 0 <nil> wire.Joined 0 <nil> wire.Roster 0 <nil> <nil> 42 <nil> wire.Pause 0 <nil>]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSocketWhoseHomeHasStoppedIsToldSo(t *testing.T) {
	from, home := twoLoops(t, endless(), slog.DiscardHandler)
	if !home.inbox.closeIfEmpty() {
		t.Fatal("the inbox is not empty")
	}
	client, buffer := from.join("SNK1"+string(wire.AppendMessage(nil, wire.Join{Mode: wire.Duel}))), make([]byte, 4096)
	from.iterations(1)
	if n, _ := client.Read(buffer); !bytes.HasSuffix(buffer[:n], []byte(`"the server stopped"}`+"\x06\x00\x00\x00")) {
		t.Errorf("got %q", buffer[:n])
	}
}
