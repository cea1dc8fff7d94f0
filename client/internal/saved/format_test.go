package saved

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"netsnake/wire"
)

func compact(t *testing.T, text string) string {
	t.Helper()
	var b bytes.Buffer
	must(t, json.Compact(&b, []byte(text)))
	return b.String()
}

func TestUnknownFieldsSurviveASave(t *testing.T) {
	f := newFile(t, `{"version": 1, "later": {"deep": [1, {"id": 12345678901234567890}]},
		"Options": {"volume": 0.50, "Name": "ann", "theme": "ocean"},
		"best": [{"rows": 5, "score": 10, "replay": "<a>"}, {"rows": 6, "score": 10, "replay": "b"}]}`)
	if r := f.Load(); r.Warning != nil || r.State.Options.Name != "ann" || len(r.State.Bests) != 2 {
		t.Fatalf("got %+v", r)
	}
	f.Update(score(6, 20), func(s *State) { s.Options = Options{Name: "bo"} })
	want := `{"version": 3, "options": {"name": "bo", "mute": false, "volume": 0.50},
		"best": [{"mode": "", "speed": "", "rows": 6, "cols": 0, "score": 20, "date": ""}, {"rows": 5, "score": 10, "replay": "<a>"}],
		"later": {"deep": [1, {"id": 12345678901234567890}]}}`
	if diff := cmp.Diff(compact(t, want), compact(t, contents(f))); diff != "" {
		t.Error(diff)
	}
}

func TestUTF16WithAByteOrderMarkOpens(t *testing.T) {
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(contents("testdata/format-1.json"))
	must(t, err)
	f := newFile(t, text)
	if r := f.Update(score(5, 10)); !r.Saved || r.Warning != nil || !strings.Contains(contents(f), "보라") {
		t.Errorf("got %+v", r)
	}
}

func TestSaveNeverMakesAFileTooLargeToOpen(t *testing.T) {
	text := `{"version": 1, "later": "` + strings.Repeat("x", maxFileSize-30) + `"}`
	f := newFile(t, text)
	if r := f.Update(score(5, 10)); r.Saved || !strings.Contains(fmt.Sprint(r.Warning), "1 MiB") || contents(f) != text {
		t.Errorf("got %+v", r)
	}
}

// Every later release must open these samples, unchanged.
func TestEachFormatOpensWholeAndIsSavedAsTheLatest(t *testing.T) {
	first := State{
		Options: Options{Name: "보라", Mode: wire.Wrap, Speed: wire.Fast, Theme: "ocean", Mute: true},
		Recent:  []string{"snake.example:7625"},
		Bests:   []Best{{Kind{Mode: wire.Solo, Speed: "normal", Rows: 20, Cols: 30}, 120, "2026-12-25"}},
	}
	second := first
	second.Keys = map[string][]string{"up": {"z", "k"}, "left": {"q"}, "quit": {"a"}}
	third := second
	third.Record(Best{Kind{Mode: wire.Solo, Speed: "150-120ms", Rows: 6, Cols: 12, Level: "Yard", Walls: "44a2d0d50e3846b8", Goal: 8}, 80, "2026-12-30"})
	third.RecordStars("Pond", 2)
	third.RecordDaily("2026-12-30", 70)

	for i, want := range []State{first, second, third} {
		f := newFile(t, contents(File(fmt.Sprintf("testdata/format-%d.json", i+1))))
		if diff := cmp.Diff(Report{State: want}, f.Load()); diff != "" {
			t.Errorf("format %d: %s", i+1, diff)
		}
		f.Update(func(s *State) { *s = third })
		if diff := cmp.Diff(contents("testdata/format-3.json"), contents(f)); diff != "" {
			t.Errorf("format %d, once saved: %s", i+1, diff)
		}
	}
}

func TestLegacyBestGoesToTheFirstWallsPlayedUnderItsName(t *testing.T) {
	f := newFile(t, `{"version": 2, "best": [{"mode": "solo", "speed": "fast", "rows": 6, "cols": 12, "level": "Yard", "score": 50, "date": "2026-12-25"}]}`)
	played := Kind{Mode: wire.Solo, Speed: "fast", Rows: 6, Cols: 12, Level: "Yard", Walls: "a", Goal: 8}
	for range 2 {
		f.Update(func(s *State) { s.Record(Best{played, 10, "2026-12-30"}) })
	}
	if diff := cmp.Diff([]Best{{played, 50, "2026-12-25"}}, f.Load().State.Bests); diff != "" {
		t.Error(diff)
	}
}

func FuzzSave(f *testing.F) {
	f.Add([]byte(contents("testdata/format-2.json")))
	f.Add([]byte(`{"version":1,"a":[{}],"Options":{"b":null},"best":[null,{"c":1}],"keys":{"up":null},"recent":[]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		state, err := decode(text)
		if err != nil {
			return
		}
		score(5, 10)(&state)
		saved := encode(state, text)
		if again, err := decode(saved); err != nil || !bytes.Equal(encode(again, nil), encode(state, nil)) {
			t.Errorf("%+v was saved as %s: %v", state, saved, err)
		}
	})
}
