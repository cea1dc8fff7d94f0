package saved

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func newFile(t *testing.T, text string) File {
	t.Helper()
	f := File(filepath.Join(t.TempDir(), "netsnake", "state.json"))
	if text != "" {
		must(t, os.Mkdir(filepath.Dir(string(f)), 0o700))
		must(t, os.WriteFile(string(f), []byte(text), 0o600))
	}
	return f
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(path File) string {
	text, _ := os.ReadFile(string(path))
	return string(text)
}

func score(rows, points int) Change {
	return func(s *State) { s.Record(Best{Kind: Kind{Rows: rows}, Score: points}) }
}

func TestFileOpensAsNotepadSavesIt(t *testing.T) {
	text := contents("testdata/format-1.json")
	if diff := cmp.Diff(newFile(t, text).Load(), newFile(t, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")).Load()); diff != "" {
		t.Error(diff)
	}
}

func TestFirstRunLeavesNothingUntilThereIsAChange(t *testing.T) {
	f := newFile(t, "")
	if r := f.Load(); r.Warning != nil || exists(filepath.Dir(string(f))) {
		t.Errorf("loading made a folder, or gave %q", r.Warning)
	}
	f.Update(score(5, 10), score(5, 30), score(5, 20))
	if r := f.Load(); len(r.State.Bests) != 1 || r.State.Best(Kind{Rows: 5}) != 30 {
		t.Errorf("got %+v", r)
	}
}

func TestDamagedFilesAreKeptAside(t *testing.T) {
	f := newFile(t, " ")
	for i, test := range []struct{ text, why string }{
		{`{"version": 1, "best": [`, "unexpected end"},
		{"", "unexpected end"},
		{`{"options": {}}`, "no version"},
		{"{\"version\": 1, \"recent\": [\"\xeb\xb3", "unexpected end"}, // cut inside a character
		{`{"version": 1, "recent": 7}`, "the number that ends at byte 26"},
	} {
		must(t, os.WriteFile(string(f), []byte(test.text), 0o600))
		aside := f + File(strings.TrimSuffix(fmt.Sprint(".damaged-", i+1), "-1"))
		if r := f.Load(); !strings.Contains(fmt.Sprint(r.Warning), test.why) || !strings.HasSuffix(fmt.Sprint(r.Warning), string(aside)) || !exists(string(aside)) || contents(aside) != test.text {
			t.Errorf("%.30s: got %q", test.text, r.Warning)
		}
		if r := f.Update(score(5, 10)); !r.Saved || r.Warning != nil {
			t.Errorf("afterwards: %+v", r)
		}
	}
}

func TestFilesThatAreLeftAlone(t *testing.T) {
	for _, test := range []struct {
		text string
		mode os.FileMode
		why  string
		mute bool
	}{
		{`{"version": 4, "options": "of another shape"}`, 0o600, "it is from a newer netsnake", false},
		{"{\"version\": 1, \"options\": {\"name\": \"\xba\xb8\xb6\xf3\"}}", 0o600, "UTF-8", false}, // EUC-KR
		{"{\"version\": 1, \"note\": \"caf\xe9\"}", 0o600, "UTF-8", false},                         // Latin-1
		{`{"version": 1, "options": {"mute": true}}`, 0o400, "it is read-only", true},
		{`{"version": 2}` + strings.Repeat(" ", maxFileSize), 0o600, "it is over 1 MiB", false},
		{`damaged, and read-only`, 0o400, "invalid character", false},
	} {
		f := newFile(t, test.text)
		must(t, os.Chmod(string(f), test.mode))
		for _, r := range []Report{f.Load(), f.Update(score(5, 10))} {
			if r.Saved || !strings.Contains(fmt.Sprint(r.Warning), test.why) || r.State.Options.Mute != test.mute || contents(f) != test.text {
				t.Errorf("%.40s: got %+v, and the file holds %.40s", test.text, r, contents(f))
			}
		}
	}
}

func TestLinkStaysALink(t *testing.T) {
	target, link := newFile(t, ""), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(string(target), link); err != nil {
		t.Skip(err)
	}
	for _, points := range []int{10, 20} { // before the target exists, and after
		File(link).Update(score(5, points))
		if !strings.Contains(contents(target), fmt.Sprint(`"score": `, points)) {
			t.Errorf("the target holds %s", contents(target))
		}
	}
}

func TestClientsAtOnceLoseNoScore(t *testing.T) {
	const clients, each = 4, 25
	f := newFile(t, "")
	var all sync.WaitGroup
	for client := range clients {
		all.Go(func() {
			for i := range each {
				r := f.Update(score(client*each+i, 10))
				for strings.HasSuffix(fmt.Sprint(r.Warning), "locked") { // a stalled disk can outlast the wait
					r = f.Update(score(client*each+i, 10))
				}
			}
		})
	}
	all.Wait()
	if r := f.Load(); len(r.State.Bests) != clients*each {
		t.Errorf("%d scores are left, and %q", len(r.State.Bests), r.Warning)
	}
}

func TestListsAreBounded(t *testing.T) {
	var s State
	for i := range maxBests + 1 {
		score(i, 10)(&s)
		s.Visit(fmt.Sprint("host", i%(maxRecent+1)))
	}
	s.Visit(s.Recent[2])
	if len(s.Bests) != maxBests || s.Best(Kind{}) != 0 || fmt.Sprint(s.Recent) != "[host4 host6 host5 host3 host2 host1]" {
		t.Errorf("%d scores, and %v", len(s.Bests), s.Recent)
	}
}
