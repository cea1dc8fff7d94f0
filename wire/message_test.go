package wire_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"netsnake/wire"
)

func raw(text string) []byte { return append(wire.AppendWord(nil, int32(-len(text))), text...) }

// These texts are promised to other people's programs.
var goldenMessages = map[string]wire.Message{
	`{"type":"welcome","version":1,"dialect":{"rows":20,"cols":30,"keys":[[119,97,115,100],[87,65,83,68],[72,75,80,77]],` +
		`"snake":1,"head":1,"walled":false,"wall":0,"transpose":false},"modes":["solo","wrap"]}`: wire.Welcome{
		Version: 1, Dialect: wire.DefaultDialect(), Modes: []wire.Mode{wire.Solo, wire.Wrap},
	},
	`{"type":"join"}`: wire.Join{},
	`{"type":"join","mode":"wrap","speed":"fast"}`:                             wire.Join{Mode: wire.Wrap, Speed: wire.Fast},
	`{"type":"joined","mode":"solo","speed":"slow","snake":0}`:                 wire.Joined{Mode: wire.Solo, Speed: wire.Slow},
	`{"type":"countdown","count":3}`:                                           wire.Countdown{Count: 3},
	`{"type":"pause","paused":false}`:                                          wire.Pause{},
	`{"type":"result","cause":"self","score":20,"length":5,"heading":0}`:       wire.Result{Cause: wire.HitSelf, Score: 20, Length: 5},
	`{"type":"join","name":"뱀","mode":"duel","room":"den","bot":true}`:         wire.Join{Name: "뱀", Mode: wire.Duel, Room: "den", Bot: true},
	`{"type":"watch","mode":"arena","room":"den"}`:                             wire.Watch{Mode: wire.Arena, Room: "den"},
	`{"type":"joined","mode":"duel","speed":"normal","room":"den","snake":-1}`: wire.Joined{Mode: wire.Duel, Speed: wire.Normal, Room: "den", Snake: -1},
	`{"type":"roster","players":[{"snake":1,"name":"Boa","bot":true}],"spectators":2,"waiting":true,"clock":900}`: wire.Roster{
		Players: []wire.Player{{Snake: 1, Name: "Boa", Bot: true}}, Spectators: 2, Waiting: true, Clock: 900,
	},
	`{"type":"result","cause":"head-on","score":10,"length":4,"heading":3,"killer":{"snake":0,"name":"b"},` +
		`"duel":{"winner":{"snake":0,"name":"b"},"cause":"head-on"},"rank":7}`: wire.Result{
		Cause: wire.HeadOn, Score: 10, Length: 4, Heading: 3, Killer: wire.Player{Name: "b"},
		Duel: wire.Verdict{Winner: wire.Player{Name: "b"}, Cause: wire.HeadOn}, Rank: 7,
	},
	`{"type":"scores"}`: wire.Scores{},
	`{"type":"scores","mode":"solo","speed":"fast","rows":20,"cols":30,"entries":[{"name":"b","score":90,"date":"2026-12-25"}]}`: wire.Scores{
		Table: wire.Table{Mode: wire.Solo, Speed: wire.Fast, Rows: 20, Cols: 30}, Entries: []wire.Entry{{Name: "b", Score: 90, Date: "2026-12-25"}},
	},
	`{"type":"goodbye","reason":"idle","text":"why"}`: wire.Goodbye{Reason: wire.Idle, Text: "why"},
}

func TestGoldenMessages(t *testing.T) {
	for text, want := range goldenMessages {
		if got := wire.AppendMessage(nil, want); !bytes.Equal(got, raw(text)) {
			t.Errorf("got %q, want %s", got, text)
		}
		if _, got, err := wire.NewDecoder(bytes.NewReader(raw(text))).Receive(); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%s: got %#v and %v", text, got, err)
		}
	}
}

func TestUnknownTypesAndFieldsAreIgnored(t *testing.T) {
	stream := slices.Concat(raw(`{"type":"weather","count":"many"}`), raw(`{"count":2,"colour":[1],"type":"countdown"}`), goldenBytes)
	d := wire.NewDecoder(bytes.NewReader(stream))
	if _, m, err := d.Receive(); m != (wire.Countdown{Count: 2}) {
		t.Errorf("got %#v and %v, want the countdown", m, err)
	}
	if f, m, err := d.Receive(); m != nil || !cmp.Equal(f, goldenFrame) {
		t.Errorf("got %#v and %v, want the frame", m, err)
	}
	if frames, err := decodeAll(bytes.NewReader(stream)); len(frames) != 1 || !errors.Is(err, io.EOF) {
		t.Errorf("Next found %d frames and then %v, want one", len(frames), err)
	}
}
