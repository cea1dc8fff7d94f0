// Greedy is an example of a bot. It makes for the nearest food, and looks one cell ahead.
//
//	go run ./scripts/bots/greedy HOST:PORT [MODE [ROOM]]
package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"math"
	"net"
	"os"
	"time"

	"netsnake/wire"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 || len(os.Args) > 4 {
		log.Fatal("usage: greedy HOST:PORT [MODE [ROOM]]")
	}
	args := make([]string, 3)
	copy(args, os.Args[1:])
	result, err := play(args[0], wire.Join{Name: "greedy", Mode: cmp.Or(wire.Mode(args[1]), wire.Arena), Room: args[2], Bot: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("score=%d end=%s\n", result.Score, result.Cause)
	if winner := result.Duel.Winner.Name; winner != "" {
		fmt.Printf("%q won the duel\n", winner)
	}
}

func play(addr string, join wire.Join) (result wire.Result, err error) {
	conn, err := net.DialTimeout("tcp", addr, 5*time.Second)
	if err != nil {
		return result, err
	}
	defer conn.Close()

	var dialect *wire.Dialect // until the welcome, frames are of a game that is about to be discarded
	out := wire.AppendWord(wire.AppendWord(nil, wire.Greeting), 'd')
	for decoder := wire.NewDecoder(conn); ; {
		if _, err := conn.Write(out); err != nil {
			return result, err
		}
		frame, message, err := decoder.Receive()
		out = nil
		if err != nil {
			return result, fmt.Errorf("no result: %w", err)
		}
		switch m := message.(type) {
		case wire.Welcome:
			dialect, out = &m.Dialect, wire.AppendMessage(nil, join)
		case wire.Result:
			return m, nil
		case wire.Goodbye:
			return result, errors.New(m.Text)
		case nil:
			if dialect != nil && frame.HeadX >= 0 {
				out = wire.AppendWord(nil, dialect.Keys[0][steer(*dialect, frame)])
			}
		}
	}
}

// steer returns a place in a wire.KeySet: up, left, down or right.
func steer(d wire.Dialect, f wire.Frame) (best int) {
	nearest := math.MaxInt
	for way, step := range [][2]int{{-1, 0}, {0, -1}, {1, 0}, {0, 1}} {
		dx, dy := d.Orient(step[0], step[1])
		x, y, ring := int(f.HeadX)+dx, int(f.HeadY)+dy, 0
		if d.Walled {
			ring = 1
		}
		if min(x, y) < ring || x >= d.Rows-ring || y >= d.Cols-ring || wire.IsSolid(f.Cells[x*d.Cols+y]) {
			continue
		}
		for i, cell := range f.Cells {
			if distance := abs(i/d.Cols-x) + abs(i%d.Cols-y); cell == wire.Food && distance < nearest {
				best, nearest = way, distance
			}
		}
	}
	return best
}

func abs(n int) int { return max(n, -n) }
