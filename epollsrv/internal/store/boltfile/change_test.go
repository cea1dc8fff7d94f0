package boltfile

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.etcd.io/bbolt"

	"netsnake/epollsrv/internal/store"
)

// namesAfterRestart closes s, and returns the names that its file has in the solo table.
func namesAfterRestart(t *testing.T, s opened, dir string) string {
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

func TestSpoiltFileTakesNoScoresUntilItIsPutBack(t *testing.T) {
	for size, want := range map[int64]string{0: "it is empty", 3 * 4096: "is damaged"} {
		testSpoiltFile(t, size, want)
	}
}

func testSpoiltFile(t *testing.T, size int64, want string) {
	dir, _ := fixture(t, 1)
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
		dir, older := fixture(t, 1)
		s, noticed := open(t, dir), 0
		s.db.Reopened = func() { noticed++ }
		_, err := record(s, "before", 20)
		check(t, err)
		test.change(filepath.Join(dir, fileName), older)
		rank, err := record(s, "after", 10)
		if got := namesAfterRestart(t, s, dir); err != nil || got != test.want || rank != len(strings.Fields(got)) || noticed != 1 {
			t.Errorf("%s: got rank %d and %v, noticed %d times, and the file has %s", name, rank, err, noticed, got)
		}
	}
}

// writeDuring stores a record, and calls f between the look at the file and the write.
func writeDuring(t *testing.T, db *DB, f func()) error {
	return db.Update(t.Context(), func(store.Getter) (store.Records, error) {
		f()
		return store.Records{"bans": []byte("[]")}, nil
	})
}

// A fault within bbolt leaves its locks held.
func TestFaultInMidWriteBlocksNoLaterCall(t *testing.T) {
	dir := t.TempDir()
	s, path := open(t, dir), filepath.Join(dir, fileName)
	_, err := record(s, "ann", 10)
	check(t, err)
	text, err := os.ReadFile(path)
	check(t, err)
	for range 3 {
		if writeDuring(t, s.db, func() { check(t, os.Truncate(path, 0)) }) == nil {
			t.Error("a record was kept")
		}
	}
	check(t, os.WriteFile(path, text, 0o600))
	_, err = record(s, "cy", 10)
	if got := namesAfterRestart(t, s, dir); err != nil || got != "ann cy" {
		t.Errorf("got %v, and the file has %s", err, got)
	}
}

func TestFileRemovedInMidWriteFailsIt(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	if writeDuring(t, s.db, func() { check(t, os.Remove(filepath.Join(dir, fileName))) }) == nil {
		t.Error("a record was kept")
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
	for format, want := range map[int][]store.Table{1: format1, 2: format2.Tables, 3: format3.Tables} {
		dir, _ := fixture(t, format)
		path := filepath.Join(dir, fileName)
		compact(t, path)
		text, err := os.ReadFile(path)
		check(t, err)
		s := open(t, dir)
		if !cmp.Equal(s.Tables(), want) {
			t.Errorf("format %d: the tables are %v", format, s.Tables())
		}
		check(t, s.Close())

		check(t, os.WriteFile(path, bytes.ReplaceAll(text, []byte(":120,"), []byte(":920,")), 0o600))
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "checksum") {
			t.Errorf("format %d with a wrong digit: %v", format, err)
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

// BenchmarkWrite claims a name and enters a score, in turn in a file of 10,000 owned names and in one of 100,000.
func BenchmarkWrite(b *testing.B) {
	game := func(n int) store.Game {
		id := fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, n)))
		return store.Game{Table: solo, Player: store.Player{Name: id[:12], Key: id[:43]}, Points: n}
	}
	var stores []opened
	for _, names := range []int{10_000, 100_000} {
		s := open(b, b.TempDir())
		defer func() { check(b, s.Close()) }()
		var games []store.Game
		for n := range names {
			games = append(games, game(names-n))
		}
		_, err := s.Record(b.Context(), games)
		check(b, err)
		stores = append(stores, s)
	}
	var spent [2]time.Duration
	for n := 1_000_000; b.Loop(); n++ {
		for i, s := range stores {
			start := time.Now()
			if outcomes, err := s.Record(b.Context(), []store.Game{game(n)}); err != nil || outcomes[0].Rank != 1 {
				b.Fatal(outcomes, err)
			}
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
}

func TestRestoreSetsAFileThatWasSpoiltWhileOpenAside(t *testing.T) {
	dir, _ := fixture(t, 1)
	s := open(t, dir)
	backup, err := s.Dump(t.Context())
	check(t, err)
	check(t, os.Truncate(filepath.Join(dir, fileName), 3*4096))
	check(t, s.Restore(t.Context(), backup))
	aside, _ := filepath.Glob(filepath.Join(dir, "*.damaged-*"))
	if got := namesAfterRestart(t, s, dir); got != "보라 anonymous" || len(aside) != 1 {
		t.Errorf("the file has %s, and these are aside: %v", got, aside)
	}
}
