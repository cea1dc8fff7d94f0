package admin

import (
	"encoding/json"
	"errors"
	"log/slog"
	"testing"

	"netsnake/epollsrv/internal/operator"
)

func TestCommandThatAnUpgradeCutsOffIsSentAgain(t *testing.T) {
	for command, want := range map[string]error{"program": nil, "upgrade": ErrHungUp} {
		dir := t.TempDir()
		listener, err := Listen(dir)
		if err != nil {
			t.Fatal(err)
		}
		go func() {
			if conn, err := listener.Accept(); err == nil {
				_ = json.NewDecoder(conn).Decode(new(Request))
				conn.Close()
			}
			host := Host{Server: idleServer{}, Describe: func() string { return "the new program" }}
			host.Serve(listener, slog.New(slog.DiscardHandler))
		}()
		if reply, err := Call(dir, Request{Command: command}); !errors.Is(err, want) || (err == nil) != (reply.Text == "the new program") {
			t.Errorf("%s: got %+v and %v", command, reply, err)
		}
		listener.Close()
	}
}

type idleServer struct{ operator.Server }
