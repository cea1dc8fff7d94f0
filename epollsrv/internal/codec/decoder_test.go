package codec

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"netsnake/wire"
)

func raw(text string) string { return string(wire.AppendWord(nil, int32(-len(text)))) + text }

func feed(stream []byte, size int) (items []Item, fault string) {
	var d Decoder
	for piece := range slices.Chunk(stream, size) {
		if err := d.Feed(piece, func(item Item) { items = append(items, item) }); err != nil {
			return items, err.Error()
		}
	}
	return items, ""
}

var clientStreams = map[string]struct {
	stream string
	want   []Item
	fault  string
}{
	"keys":            {"w\x00\x00\x00a\x00\x00\x00s", []Item{{Key: 'w'}, {Key: 'a'}}, ""},
	"a late greeting": {"\xff\xff\xff\xffSNK1\xfe\xff\xff\xff", []Item{{Key: -1}, {Key: wire.Greeting}, {Key: -2}}, ""},
	"messages": {"SNK1" + raw(`{"type":"hello"}`) + raw(`{"type":"join"}`) + "SNK1",
		[]Item{{Greeted: true}, {Message: wire.Join{}}, {Key: wire.Greeting}}, ""},
	"the longest message": {"SNK1" + raw(`{"type":"join"}`+strings.Repeat(" ", 1009)), []Item{{Greeted: true}, {Message: wire.Join{}}}, ""},
	"one byte more":       {"SNK1\xff\xfb\xff\xff", []Item{{Greeted: true}}, "a message of 1025 bytes is over the limit of 1024"},
	"the lowest word":     {"SNK1\x00\x00\x00\x80", []Item{{Greeted: true}}, "a message of 2147483648 bytes is over the limit of 1024"},
	"no object":           {"SNK1" + raw(`null`), []Item{{Greeted: true}}, "a message is not a JSON object with a type"},
	"a wrong value": {"SNK1" + raw(`{"type":"pause","paused":1}`),
		[]Item{{Greeted: true}}, "a pause message has the wrong kind of value for paused"},
}

func TestDecoder(t *testing.T) {
	for name, test := range clientStreams {
		if got, fault := feed([]byte(test.stream), 2000); !cmp.Equal(got, test.want) || fault != test.fault {
			t.Errorf("%s: got %+v and %q", name, got, fault)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	for _, m := range []wire.Message{
		wire.Join{Name: "뱀", Mode: wire.Duel, Speed: wire.Fast, Room: "den", Bot: true},
		wire.Watch{Mode: wire.Arena, Room: "den"},
		wire.Pause{Paused: true},
		wire.Scores{Entries: []wire.Entry{{Name: "b", Score: 90}}},
		wire.Welcome{Version: 1, Dialect: wire.DefaultDialect(), Modes: wire.Modes()},
	} {
		f.Add(wire.AppendMessage([]byte("SNK1"), m), uint8(3))
	}
	for _, test := range clientStreams {
		f.Add([]byte(test.stream), uint8(0))
		f.Add([]byte(test.stream), uint8(6))
	}
	f.Fuzz(func(t *testing.T, stream []byte, size uint8) {
		want, wantFault := feed(stream, len(stream)+1)
		if got, fault := feed(stream, int(size)+1); !cmp.Equal(got, want) || fault != wantFault {
			t.Fatalf("in pieces: %+v and %q\nwhole: %+v and %q", got, fault, want, wantFault)
		}
	})
}
