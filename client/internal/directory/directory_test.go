package directory

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"netsnake/client/internal/panics"
	"netsnake/wire"
)

// fetchFrom asks a server that sends these bytes, whatever it is told, and then closes.
func fetchFrom(t *testing.T, output ...[]byte) Listing {
	t.Helper()
	client, server := net.Pipe()
	go func() { _, _ = io.Copy(io.Discard, server) }()
	go func() {
		_, _ = server.Write(slices.Concat(output...))
		server.Close()
	}()
	dial := func(context.Context, string) (net.Conn, error) { return client, nil }
	return Fetch(t.Context(), dial, "host:1", wire.AppendWord(nil, wire.Greeting), panics.NewCatcher())
}

func message(m wire.Message) []byte { return wire.AppendMessage(nil, m) }

func TestAHostileListIsBoundedAndPrintable(t *testing.T) {
	room := wire.Room{ID: 1, Mode: "\x1b[2J", Name: "a\n\u202e" + strings.Repeat("x", 40), People: -5, Spectators: 1 << 30}
	got := fetchFrom(t, message(wire.Welcome{Live: 1, Modes: []wire.Mode{wire.Solo, "golf", wire.Duel}}), message(wire.Rooms{Rooms: slices.Repeat([]wire.Room{room}, 130), More: 2}))
	want := wire.Room{ID: 1, Mode: "?[2J", Name: "a??xxxxxxxxxxxxx", Spectators: maxCount}
	if got.Err != nil || len(got.List.Rooms) != 100 || got.List.More != 32 || got.List.Rooms[0] != want || !slices.Equal(got.Modes, []wire.Mode{wire.Duel}) {
		t.Errorf("got %.400v", got)
	}
}

func TestServersWithNoListAreToldApart(t *testing.T) {
	frame, over := (&wire.Frame{Cells: make([]int32, 600), Delay: 300}).Append(nil), wire.AppendWord(nil, wire.GameOver)
	for want, got := range map[error]Listing{
		ErrClassic: fetchFrom(t, frame, over),
		ErrOlder:   fetchFrom(t, frame, message(wire.Welcome{Version: 1})),
	} {
		if !errors.Is(got.Err, want) {
			t.Errorf("got %v, want %v", got.Err, want)
		}
	}
	if got := fetchFrom(t, over); got.Err == nil || errors.Is(got.Err, ErrClassic) {
		t.Errorf("from a server that is full: %v", got.Err)
	}
}
