package datadir_test

import (
	"context"
	"fmt"
	"net"
	"os"

	"netsnake/epollsrv"
	"netsnake/epollsrv/datadir"
	"netsnake/wire"
)

func ExampleListen() {
	dir, _ := os.MkdirTemp("", "netsnake")
	defer func() { _ = os.RemoveAll(dir) }()
	config := epollsrv.DefaultConfig()
	config.Listeners = []epollsrv.Listener{{Addr: "127.0.0.1:0"}}
	server, release, err := datadir.Listen(config, dir)
	if err != nil {
		fmt.Println(err)
		return
	}
	go func() { _ = server.Serve() }()

	conn, _ := net.Dial("tcp", server.Addrs()[0].String())
	_, _ = conn.Write(wire.AppendWord(nil, wire.Greeting))
	for d := wire.NewDecoder(conn); ; {
		_, m, err := d.Receive()
		if welcome, ok := m.(wire.Welcome); ok || err != nil {
			fmt.Println("names can be owned:", !welcome.NoScores)
			break
		}
	}
	conn.Close()
	fmt.Println(server.Shutdown(context.Background()), release())
	fmt.Println(os.ReadDir(dir))
	// Output:
	// names can be owned: true
	// <nil> <nil>
	// [S admin.sock - scores.db] <nil>
}
