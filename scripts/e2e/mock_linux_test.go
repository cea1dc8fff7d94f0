package e2e

import (
	"context"
	"encoding/binary"
	"net"
	"testing"
	"time"

	"netsnake/wire"
)

// mockServer hands each client to serve, and returns its address. A
// connection stays open until the test ends.
func mockServer(t testing.TB, serve func(net.Conn)) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close() })
	go func() {
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			context.AfterFunc(t.Context(), func() { conn.Close() })
			go serve(conn)
		}
	}()
	return l.Addr().String()
}

// frameAt returns a frame of the default board, with the head in a given column.
func frameAt(col int32) []byte {
	frame := wire.Frame{Cells: make([]int32, 20*30), HeadX: 10, HeadY: col, Score: 70, Delay: 250}
	copy(frame.Cells[10*30+col-2:], []int32{1, 1, 1, 0, 0, wire.Food})
	return frame.Append(nil)
}

// staticServer repeats one frame to one client, so that a test can take its time.
// It passes on the keys that it gets, and closes when the client does.
func staticServer(t *testing.T) (addr string, keys <-chan int32) {
	t.Helper()
	got := make(chan int32, 16)
	return mockServer(t, func(conn net.Conn) {
		go func() {
			for err := error(nil); err == nil; time.Sleep(20 * time.Millisecond) {
				_, err = conn.Write(frameAt(8))
			}
		}()
		for key := int32(0); binary.Read(conn, binary.LittleEndian, &key) == nil; {
			got <- key
		}
		close(got)
		conn.Close()
	}), got
}
