package epollsrv_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"netsnake/epollsrv"
)

// Serve on a free port, and stop with half a minute's grace for games in progress.
func ExampleServer() {
	config := epollsrv.DefaultConfig()
	config.Listeners = []epollsrv.Listener{{Addr: "127.0.0.1:0"}}
	server, err := epollsrv.Listen(config)
	if err != nil {
		log.Fatal(err)
	}
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
		defer cancel()
		if err := server.Shutdown(ctx); err != nil {
			log.Print("some games were cut short")
		}
	}()
	fmt.Println(server.Serve())
	// Output: epollsrv: server closed
}
