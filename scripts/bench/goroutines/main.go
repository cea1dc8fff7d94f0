// Goroutines is the benchmark's baseline: a server written the usual Go way, with
// a net.Conn and two goroutines for each player. Like the floor it has no rules,
// limits or log.
//
// Usage: goroutines PORT DELAY_MS
package main

import (
	"encoding/binary"
	"io"
	"log"
	"net"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

var dialect = wire.DefaultDialect()

// Players share their buffers, so that a frame makes no garbage and costs no
// memory between ticks.
var buffers = sync.Pool{New: func() any {
	f := wire.Frame{Cells: make([]int32, dialect.Rows*dialect.Cols)}
	f.Cells[0] = wire.Food
	return new(f.Append(nil))
}}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: goroutines PORT DELAY_MS")
	}
	delay, err := time.ParseDuration(os.Args[2] + "ms")
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+os.Args[1])
	for err == nil {
		var conn net.Conn
		conn, err = listener.Accept()
		if err == nil {
			go play(conn, delay)
		}
	}
	log.Fatal(err)
}

func play(conn net.Conn, delay time.Duration) {
	defer conn.Close()
	var heading atomic.Int32
	heading.Store(int32(game.Right))
	go readKeys(conn, &heading)

	ticker := time.NewTicker(delay)
	for head := (game.Point{Row: dialect.Rows / 2, Col: dialect.Cols/4 + 1}); sendFrame(conn, head, delay) == nil; {
		<-ticker.C
		head = head.Step(game.Direction(heading.Load()))
		head.Row, head.Col = (head.Row+dialect.Rows)%dialect.Rows, (head.Col+dialect.Cols)%dialect.Cols
	}
}

func readKeys(conn net.Conn, heading *atomic.Int32) {
	for key := make([]byte, 4); ; {
		if _, err := io.ReadFull(conn, key); err != nil {
			return
		}
		if d := slices.Index(dialect.Keys[0][:], int32(binary.LittleEndian.Uint32(key))); d >= 0 {
			heading.Store(int32(d))
		}
	}
}

func sendFrame(conn net.Conn, head game.Point, delay time.Duration) error {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	frame := *buffer
	cell, trailer := 4*(1+head.Row*dialect.Cols+head.Col), 4*(1+dialect.Rows*dialect.Cols)
	for i, word := range [...]int{head.Row, head.Col, 0, int(delay.Milliseconds())} {
		binary.LittleEndian.PutUint32(frame[trailer+4*i:], uint32(word))
	}
	frame[cell]++
	_, err := conn.Write(frame)
	frame[cell]--
	return err
}
