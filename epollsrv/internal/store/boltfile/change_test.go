package boltfile

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.etcd.io/bbolt"

	"netsnake/epollsrv"
	"netsnake/wire"
)

func record(s *Store, name string, points int) (rank int, err error) {
	ranks, err := s.Record([]epollsrv.Score{{Table: solo, Name: name, Points: points}})
	if err != nil {
		return 0, err
	}
	return ranks[0], nil
}

// namesAfterRestart closes s, and returns the names that its file has in the solo table.
func namesAfterRestart(t *testing.T, s *Store, dir string) string {
	t.Helper()
	check(t, s.Close())
	s = open(t, dir)
	defer func() { check(t, s.Close()) }()
	var names []string
	for _, e := range s.Tables()[0].Entries {
		names = append(names, e.Name)
	}
	return strings.Join(names, " ")
}

func TestSpoiltFileLosesScoresUntilItIsPutBack(t *testing.T) {
	for size, want := range map[int64]string{0: "it is empty", 3 * 4096: "is damaged"} {
		testSpoiltFile(t, size, want)
	}
}

func testSpoiltFile(t *testing.T, size int64, want string) {
	dir, _ := fixture(t)
	s, path := open(t, dir), filepath.Join(dir, fileName)
	_, err := record(s, "before", 20)
	check(t, err)
	text, err := os.ReadFile(path)
	check(t, err)
	check(t, os.Truncate(path, size))
	for range 2 {
		if _, err := record(s, "lost", 15); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("with the file cut to %d bytes: %v", size, err)
		}
	}
	check(t, os.WriteFile(path, text, 0o600))
	rank, err := record(s, "after", 10)
	if got := namesAfterRestart(t, s, dir); rank != 4 || err != nil || got != "보라 anonymous before after" {
		t.Errorf("got rank %d and %v, and the file has %s", rank, err, got)
	}
}

func TestRankIsKeptWhateverHappenedToTheFile(t *testing.T) {
	const fromMemory, fromCopy = "보라 anonymous before after", "보라 anonymous after"
	for name, test := range map[string]struct {
		change func(path string, older []byte)
		want   string
	}{
		"removed":        {func(path string, _ []byte) { check(t, os.Remove(path)) }, fromMemory},
		"folder removed": {func(path string, _ []byte) { check(t, os.RemoveAll(filepath.Dir(path))) }, fromMemory},
		"renamed over": {func(path string, older []byte) {
			check(t, os.WriteFile(path+".copy", older, 0o600))
			check(t, os.Rename(path+".copy", path))
		}, fromCopy},
		"copied over": {func(path string, older []byte) {
			check(t, os.WriteFile(path, older, 0o600))
			check(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Second))) // the kernel's clock may not have ticked
		}, fromCopy},
	} {
		dir, older := fixture(t)
		s, noticed := open(t, dir), 0
		s.Reopened = func() { noticed++ }
		_, err := record(s, "before", 20)
		check(t, err)
		test.change(filepath.Join(dir, fileName), older)
		rank, err := record(s, "after", 10)
		if got := namesAfterRestart(t, s, dir); err != nil || got != test.want || rank != len(strings.Fields(got)) || noticed != 1 {
			t.Errorf("%s: got rank %d and %v, noticed %d times, and the file has %s", name, rank, err, noticed, got)
		}
	}
}

// A fault within bbolt leaves its locks held.
func TestFaultInMidWriteBlocksNoLaterCall(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	_, err := record(s, "ann", 10)
	check(t, err)
	text, err := os.ReadFile(filepath.Join(dir, fileName))
	check(t, err)
	s.now = func() time.Time { // called between the look at the file and the write
		check(t, os.Truncate(filepath.Join(dir, fileName), 0))
		return time.Now()
	}
	for range 3 {
		if _, err := record(s, "bo", 10); err == nil {
			t.Error("a score was kept")
		}
	}
	check(t, os.WriteFile(filepath.Join(dir, fileName), text, 0o600))
	s.now = time.Now
	_, err = record(s, "cy", 10)
	if got := namesAfterRestart(t, s, dir); err != nil || got != "ann cy" {
		t.Errorf("got %v, and the file has %s", err, got)
	}
}

func TestFileRemovedInMidWriteGivesNoRank(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	s.now = func() time.Time {
		check(t, os.Remove(filepath.Join(dir, fileName)))
		return time.Now()
	}
	if rank, err := record(s, "ann", 10); err == nil {
		t.Errorf("got rank %d", rank)
	}
	check(t, s.Close())
}

// compact does what the command "bbolt compact" does.
func compact(t *testing.T, path string) {
	from, err := bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true})
	check(t, err)
	to, err := bbolt.Open(path+".small", 0o600, nil)
	check(t, err)
	check(t, bbolt.Compact(to, from, 65536))
	check(t, from.Close())
	check(t, to.Close())
	check(t, os.Rename(path+".small", path))
}

func TestCompactedFileOpens(t *testing.T) {
	for _, boards := range []int{0, 1, 20} { // as 1.0.0 left it; within one transaction of the compaction; beyond one
		dir, _ := fixture(t)
		s, path := open(t, dir), filepath.Join(dir, fileName)
		for board := range boards {
			var scores []epollsrv.Score
			for i := range maxEntries {
				scores = append(scores, epollsrv.Score{Table: wire.Table{Mode: wire.Solo, Rows: 30 + board}, Name: fmt.Sprint(i), Points: 10})
			}
			_, err := s.Record(scores)
			check(t, err)
		}
		want := s.Tables()
		check(t, s.Close())
		compact(t, path)
		s = open(t, dir)
		if !cmp.Equal(s.Tables(), want) {
			t.Errorf("with %d more boards, the tables have changed", boards)
		}
		check(t, s.Close())

		text, err := os.ReadFile(path)
		check(t, err)
		check(t, os.WriteFile(path, bytes.ReplaceAll(text, []byte(":120,"), []byte(":920,")), 0o600))
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "checksum") {
			t.Errorf("with %d more boards and a wrong digit: %v", boards, err)
		}
	}
}

func TestDraftsOfAKilledServerAreRemoved(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"scores.db.new123456", "scores.db.new", "scores.db.newer"} {
		check(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	check(t, open(t, dir).Close())
	entries, err := os.ReadDir(dir)
	if got := fmt.Sprint(entries); err != nil || got != "[- scores.db - scores.db.new - scores.db.newer]" {
		t.Errorf("got %s and %v", got, err)
	}
}

func TestNamesThatReadTheSameShareAnEntry(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	stored := []wire.Entry{{Name: "Ann", Score: 50}, {Name: "bo", Score: 40}, {Name: "ann", Score: 30}, {Name: "ANN", Score: 20}}
	s.tables.Store(&[]wire.Scores{{Table: solo, Entries: slices.Clone(stored)}}) // as 1.0.0 could leave them
	for _, test := range []struct {
		name         string
		points, rank int
		want         string
	}{
		{"BO", 45, 2, "Ann BO ann ANN"},
		{"ｂｏ", 45, 0, "Ann BO ann ANN"},
		{"ann", 40, 0, "Ann BO ann ANN"},
		{"aNN", 60, 1, "aNN BO ann ANN"}, // it takes the place of the best
		{"ANN", 70, 1, "ANN aNN BO ann"}, // or of the one that is spelt the same
	} {
		rank, err := record(s, test.name, test.points)
		if got := namesAfterRestart(t, s, dir); err != nil || rank != test.rank || got != test.want {
			t.Fatalf("%+v: got rank %d and %v, and the file has %s", test, rank, err, got)
		}
		s = open(t, dir)
	}
	check(t, s.Close())
}
