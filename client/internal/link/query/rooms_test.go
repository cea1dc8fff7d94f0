package query

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"netsnake/client/internal/link"
	"netsnake/wire"
)

func fetchFrom(t *testing.T, output ...[]byte) Listing { return sending(output...).Rooms(t.Context()) }

// sending returns a server that sends these bytes, whatever it is told, and then closes.
func sending(output ...[]byte) Server {
	client, server := net.Pipe()
	go func() { _, _ = io.Copy(io.Discard, server) }()
	go func() {
		_, _ = server.Write(slices.Concat(output...))
		server.Close()
	}()
	dial := func(context.Context, link.Target) (net.Conn, error) { return client, nil }
	return Server{Dial: dial, Addr: "host:1", Hello: wire.AppendWord(nil, wire.Greeting)}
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
	if got := fetchFrom(t, frame, over); !errors.Is(got.Err, ErrClassic) {
		t.Errorf("from a classic server: %v", got.Err)
	}
	if got := fetchFrom(t, over); got.Err == nil || errors.Is(got.Err, ErrClassic) {
		t.Errorf("from a server that is full: %v", got.Err)
	}
}

func FuzzFetch(f *testing.F) {
	welcome := message(wire.Welcome{Live: 1, Modes: wire.Modes()})
	f.Add(slices.Concat(welcome, message(wire.Rooms{Players: 3, Rooms: []wire.Room{{ID: 1, Mode: wire.World, Name: "a\x1b\u202e뱀", People: -2}}})))
	f.Add(slices.Concat(welcome, message(wire.Goodbye{Text: "full"})))
	f.Fuzz(func(t *testing.T, output []byte) {
		list := fetchFrom(t, output).List
		if len(list.Rooms) > maxRooms || min(list.Players, list.More) < 0 {
			t.Errorf("got %+v", list)
		}
		for _, r := range list.Rooms {
			for _, text := range []string{r.Name, string(r.Mode)} {
				if utf8.RuneCountInString(text) > wire.MaxName || strings.ContainsFunc(text, func(c rune) bool { return unicode.In(c, unicode.Cc, unicode.Bidi_Control) }) {
					t.Errorf("got %q", text)
				}
			}
			if min(r.People, r.Spectators) < 0 || max(r.People, r.Spectators) > maxCount {
				t.Errorf("got %+v", r)
			}
		}
	})
}
