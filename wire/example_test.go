package wire_test

import (
	"bytes"
	"fmt"

	"netsnake/wire"
)

func ExampleDecoder() {
	// What a server might send. A real client reads from its net.Conn.
	sent := wire.Frame{Cells: make([]int32, 20*30), HeadX: 10, HeadY: 8, Delay: 300}
	server := bytes.NewReader(wire.AppendWord(sent.Append(nil), wire.GameOver))

	frames := wire.NewDecoder(server)
	for {
		f, err := frames.Next()
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Printf("%d cells, head at %d,%d\n", len(f.Cells), f.HeadX, f.HeadY)
	}
	// Output:
	// 600 cells, head at 10,8
	// game over
}
