package epollsrv_test

import (
	"fmt"
	"log"
	"time"

	"netsnake/epollsrv"
	"netsnake/wire"
)

// Watch a snake that nobody steers run into the wall.
func ExampleLocal() {
	config := epollsrv.DefaultConfig()
	config.Dialect.Rows, config.Dialect.Cols = 5, 5
	config.Delay = 10 * time.Millisecond
	conn, err := epollsrv.Local(config)
	if err != nil {
		log.Fatal(err)
	}
	defer conn.Close()

	for frames := wire.NewDecoder(conn); ; {
		f, err := frames.Next()
		if err != nil {
			fmt.Println(err)
			break
		}
		fmt.Println("head at", f.HeadX, f.HeadY)
	}
	// Output:
	// head at 2 2
	// head at 2 3
	// head at 2 4
	// game over
}
