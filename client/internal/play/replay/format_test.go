package replay

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"netsnake/client/internal/link"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

var someInfo = Info{Date: time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC), Mode: wire.Solo, Speed: wire.Normal, Score: 120, Seconds: 61}

func record(events ...link.Event) Recording {
	var r Recorder
	for _, e := range events {
		r.Receive(e)
	}
	return r.Recording(someInfo, Ended)
}

// someGame has a head that wanders over a small map.
func someGame() Recording {
	var events []link.Event
	for n := range int32(60) {
		f := wire.Frame{Cells: make([]int32, 100), HeadX: n * n % 100 / 10, HeadY: n * n % 10, Score: n, Delay: 300}
		f.Cells[n*n%100] = 1
		events = append(events, link.Event{Frame: f})
	}
	return record(append(events, link.Event{Message: wire.Result{Cause: wire.HitWall}}, link.Event{End: true})...)
}

func decode(file []byte) (Recording, error) { return Decode(bytes.NewReader(file), int64(len(file))) }

func entriesOf(t testing.TB, r Recording) (all []Entry) {
	t.Helper()
	for reader := r.Reader(); ; {
		e, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return all
		}
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, e)
	}
}

func TestAnyFramesComeBackAsTheyWere(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		word := rapid.OneOf(rapid.Int32Range(0, 2), rapid.Int32())
		var events, got []link.Event
		for range rapid.IntRange(1, 6).Draw(rt, "frames") {
			events = append(events, link.Event{Frame: wire.Frame{
				Cells: rapid.SliceOfN(word, 8, 9).Draw(rt, "cells"), HeadX: word.Draw(rt, "x"), HeadY: word.Draw(rt, "y"),
				Score: word.Draw(rt, "score"), Delay: word.Draw(rt, "delay"), Ate: rapid.Bool().Draw(rt, "ate"),
			}})
		}
		for _, e := range entriesOf(t, record(events...)) {
			got = append(got, e.Event)
		}
		if diff := cmp.Diff(append(events, link.Event{}), got); diff != "" {
			rt.Fatal(diff)
		}
	})
}

func TestSecretsAreNotRecorded(t *testing.T) {
	var r Recorder
	r.Welcome(wire.Welcome{Live: live.Version})
	for _, m := range []wire.Message{
		wire.Joined{Mode: wire.Duel, Token: "SECRET", Room: "SECRET"}, wire.Welcome{}, wire.Handshake{Data: []byte("SECRET")}, wire.Resume{Token: "SECRET"},
		wire.Join{Proof: wire.Proof{Key: "SECRET", Signature: "SECRET"}}, wire.Notice{Text: "SECRET"},
	} {
		r.Receive(link.Event{Message: m})
	}
	r.Receive(link.Event{End: true, Err: errors.New("lost SECRET.example:7625")})
	if entries := r.Recording(someInfo, Ended).entries; bytes.Contains(entries, []byte("SECRET")) || !bytes.Contains(entries, []byte(`"duel"`)) {
		t.Errorf("%q", entries)
	}
}

func TestEachTickOfAnUpdateGetsAnEntry(t *testing.T) {
	step, turn, food := game.Event{Kind: game.EventStep}, game.Event{Kind: game.EventTurn}, game.Event{Kind: game.EventFood}
	update := func(u live.Update, events ...game.Event) link.Event {
		for _, e := range events {
			u.Events.Add(e)
		}
		return link.Event{Update: u.Append(nil)[wordSize:]}
	}
	got := entriesOf(t, record(update(live.Update{HasPong: true}), update(live.Update{HasPong: true, HasChecksum: true, Checksum: 7}, step, food, turn, step, step)))
	want := []Entry{
		{Kind: Update, Tick: true, Event: update(live.Update{}, step, food)},
		{Kind: Update, Tick: true, Event: update(live.Update{}, turn, step)},
		{Kind: Update, Tick: true, Event: update(live.Update{HasChecksum: true, Checksum: 7}, step)},
		{Kind: Ended},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRecordingIsNotChangedByWhatFollows(t *testing.T) {
	var r Recorder
	r.Turn(game.Up)
	early := r.Recording(someInfo, Left)
	r.Turn(game.Down)
	if diff := cmp.Diff([]Entry{{Kind: Turn, Turn: game.Up}, {Kind: Left}}, entriesOf(t, early)); diff != "" {
		t.Error(diff)
	}
}

func TestFullRecorderStopsAndItsFileStillOpens(t *testing.T) {
	var r Recorder
	for range maxEntriesSize/60_000 + 10 {
		r.Receive(link.Event{Update: (&live.Update{Snapshot: make([]byte, 60_000)}).Append(nil)[wordSize:]})
	}
	opened, err := decode(r.Recording(someInfo, Ended).Encode())
	if all := entriesOf(t, opened); err != nil || len(all) != maxEntriesSize/60_008 || all[len(all)-1].Kind != Update {
		t.Errorf("%d entries, and %v", len(all), err)
	}
}

func TestFileCutAnywhereGivesTheStartOfTheGame(t *testing.T) {
	whole := someGame()
	file, want, most := whole.Encode(), entriesOf(t, whole), 0
	for size := len(magic) + 2; size < len(file); size++ {
		r, err := decode(file[:size])
		got := entriesOf(t, r)
		if err != nil && (most > 0 || !errors.Is(err, errNoGame)) || len(got) < most || len(got) > 0 && !reflect.DeepEqual(got, want[:len(got)]) {
			t.Fatalf("%d of %d bytes give %d entries, after %d, and %v", size, len(file), len(got), most, err)
		}
		most = len(got)
	}
	if most != len(want) {
		t.Errorf("without its last byte the file gives %d of %d entries", most, len(want))
	}
}

func TestNoFlippedBitChangesTheGameUnnoticed(t *testing.T) {
	whole := someGame()
	file := whole.Encode()
	for bit := range 8 * len(file) {
		damaged := slices.Clone(file)
		damaged[bit/8] ^= 1 << (bit % 8)
		if r, err := decode(damaged); err == nil && (r.Info != whole.Info || !bytes.Equal(r.entries, whole.entries)) {
			t.Errorf("bit %d of byte %d", bit%8, bit/8)
		}
	}
}

func TestRefusals(t *testing.T) {
	good := string(someGame().Encode())
	for _, c := range []struct{ name, file, want string }{
		{"empty", "", "not a netsnake replay"},
		{"text", "once upon a time\n", "not a netsnake replay"},
		{"newer", strings.Replace(good, " 1\n", " 2\n", 1), "format 2"},
		{"line ends", strings.ReplaceAll(good, "\n", "\r\n"), "line ends"},
		{"more after it", good + "\n", "damaged"},
		{"large", good + string(make([]byte, maxStreamSize)), "at most 16 MiB"},
		{"large once unpacked", string(Recording{entries: make([]byte, maxEntriesSize+1)}.Encode()), "at most 16 MiB"},
		{"long description", string(Recording{Info: Info{Level: strings.Repeat("a", maxInfoSize)}}.Encode()), "description"},
	} {
		if _, err := decode([]byte(c.file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestEntriesThatNoRecorderWritesAreDamage(t *testing.T) {
	for name, e := range map[string]struct {
		kind Kind
		body string
	}{
		"unknown kind":     {99, ""},
		"pong":             {Update, string((&live.Update{HasPong: true}).Append(nil)[wordSize:])},
		"resume":           {Message, `{"type":"resume"}`},
		"no direction":     {Turn, "\x04"},
		"huge map":         {Frame, "\xfe\xff\x7f\x00\x00\x00\x00\x00"},
		"cell off the map": {Frame, "\x02\x00\x00\x00\x00\x00\x02\x02"},
	} {
		var r Recorder
		r.add(e.kind, []byte(e.body))
		if _, err := r.Recording(someInfo, Ended).Reader().Next(); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestDescriptionStaysText(t *testing.T) {
	r, err := decode(Recording{Info: Info{Mode: "\x1b[2J", Speed: "a\nb", Level: "\u202eevil"}}.Encode())
	if err != nil || r.Mode != "?[2J" || r.Speed != "a?b" || r.Level != "?evil" {
		t.Errorf("%+q, %v", []string{string(r.Mode), string(r.Speed), r.Level}, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(someGame().Encode())
	f.Fuzz(func(t *testing.T, file []byte) {
		r, err := decode(file)
		if again, errAgain := decode(r.Encode()); err == nil && (errAgain != nil || !bytes.Equal(again.entries, r.entries)) {
			t.Errorf("written again, it gives other entries, or %v", errAgain)
		}
	})
}
