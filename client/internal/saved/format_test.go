package saved

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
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
	want := `{"version": 1, "options": {"name": "bo", "mute": false, "volume": 0.50},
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

// Every later release must open testdata/format-2.json, unchanged.
func TestFormat2IsWrittenOnlyOnceThereAreKeys(t *testing.T) {
	first, second := contents("testdata/format-1.json"), contents("testdata/format-2.json")
	f := newFile(t, first)
	if f.Update(func(*State) {}); contents(f) != first {
		t.Errorf("without keys the file became %s", contents(f))
	}
	want := f.Update(func(s *State) { s.Keys = map[string][]string{"up": {"z", "k"}, "left": {"q"}, "quit": {"a"}} }).State
	if diff := cmp.Diff(second, contents(f)) + cmp.Diff(Report{State: want}, newFile(t, second).Load()); diff != "" {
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

func TestLanguageNeedsFormat2SinceRelease1TakesItForDamage(t *testing.T) {
	f := newFile(t, contents("testdata/format-1.json"))
	f.Update(func(s *State) { s.Options.Language = "ko" })
	if got := contents(f); !strings.Contains(got, `"version": 2`) || f.Options().Language != "ko" {
		t.Error(got)
	}
}
