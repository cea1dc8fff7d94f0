package e2e

import (
	"encoding/binary"
	"net"
	"testing"
	"time"

	"netsnake/wire"
)

// mockServer hands its first client to serve, and returns its address. The
// connection stays open until the test ends.
func mockServer(t *testing.T, serve func(net.Conn)) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close() })
	go func() {
		if conn, err := l.Accept(); err == nil {
			defer conn.Close()
			go serve(conn)
			<-t.Context().Done()
		}
	}()
	return l.Addr().String()
}

// stillServer repeats one frame, so that a test can take its time. It passes on
// the keys that it gets, and closes when the client does.
func stillServer(t *testing.T) (addr string, keys <-chan int32) {
	t.Helper()
	frame := wire.Frame{Cells: make([]int32, 20*30), HeadX: 10, HeadY: 8, Score: 70, Delay: 250}
	copy(frame.Cells[10*30+6:], []int32{1, 1, 1, 0, 0, wire.Food})

	got := make(chan int32, 16)
	return mockServer(t, func(conn net.Conn) {
		go func() {
			for err := error(nil); err == nil; time.Sleep(20 * time.Millisecond) {
				_, err = conn.Write(frame.Append(nil))
			}
		}()
		for key := int32(0); binary.Read(conn, binary.LittleEndian, &key) == nil; {
			got <- key
		}
		close(got)
		conn.Close()
	}), got
}
