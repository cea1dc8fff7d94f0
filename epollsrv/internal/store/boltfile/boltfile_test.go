package boltfile

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.etcd.io/bbolt"
	"pgregory.net/rapid"

	"netsnake/epollsrv"
	"netsnake/wire"
)

var everyBit = flag.Bool("every-bit", false, "damage every bit that the fixture uses, and not only some")

var (
	solo = wire.Table{Mode: wire.Solo, Speed: wire.Normal, Rows: 20, Cols: 30}
	duel = wire.Table{Mode: wire.Duel, Speed: wire.Normal, Rows: 20, Cols: 30}
)

// format1 is what testdata/format-1.db holds. Every later version must read it so.
var format1 = []wire.Scores{
	{Table: solo, Entries: []wire.Entry{{Name: "보라", Score: 120, Date: "2026-12-25"}, {Name: "anonymous", Score: 30, Date: "2026-12-25"}}},
	{Table: duel, Entries: []wire.Entry{{Name: `<b>"ann"</b>`, Score: 50, Date: "2026-12-25"}}},
}

func open(t rapid.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	s.now = func() time.Time { return time.Date(2026, 12, 26, 1, 0, 0, 0, time.FixedZone("", 9*3600)) }
	return s
}

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fixture(t *testing.T) (dir string, text []byte) {
	text, err := os.ReadFile("testdata/format-1.db")
	check(t, err)
	dir = t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, fileName), text, 0o600))
	return dir, text
}

func TestFormat1OpensAndTakesMore(t *testing.T) {
	dir, _ := fixture(t)
	s := open(t, dir)
	if diff := cmp.Diff(format1, s.Tables()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if ranks, err := s.Record([]epollsrv.Score{{Table: solo, Name: "cy", Points: 40}}); err != nil || ranks[0] != 2 {
		t.Errorf("got the ranks %v and %v", ranks, err)
	}
	check(t, s.Close())
}

func TestRanks(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "new", "folder"))
	defer func() { check(t, s.Close()) }()
	for _, test := range []struct{ scores, want string }{
		{"ann 30", "[1]"},
		{"bo 30", "[2]"}, // the older stays ahead
		{"ann 30 ann 20", "[0 0]"},
		{"cy 40 bo 50", "[2 1]"},
		{"di 60 di 70 di 70", "[0 1 0]"},
	} {
		var scores []epollsrv.Score
		for r, score := strings.NewReader(test.scores), (epollsrv.Score{Table: solo}); r.Len() > 0; scores = append(scores, score) {
			_, err := fmt.Fscan(r, &score.Name, &score.Points)
			check(t, err)
		}
		if ranks, err := s.Record(scores); err != nil || fmt.Sprint(ranks) != test.want {
			t.Errorf("%s: got %v and %v, want %s", test.scores, ranks, err, test.want)
		}
	}
	if got := fmt.Sprint(s.Tables()); got != "[{{solo normal 20 30 } [{di 70 2026-12-25} {bo 50 2026-12-25} {cy 40 2026-12-25} {ann 30 2026-12-25}]}]" {
		t.Error(got)
	}
}

func TestKeepsTheTop100AcrossARestart(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	scores := []epollsrv.Score{{Table: duel, Name: "0", Points: 1}}
	for i := range 150 {
		scores = append(scores, epollsrv.Score{Table: solo, Name: fmt.Sprint(i), Points: 1 + i*7%150})
	}
	ranks, err := s.Record(scores)
	check(t, err)
	check(t, s.Close())

	s = open(t, dir)
	defer func() { check(t, s.Close()) }()
	tables := s.Tables()
	if len(tables) != 2 || len(tables[0].Entries) != 100 || ranks[0] != 1 {
		t.Fatalf("the tables are %v", tables)
	}
	for i, score := range scores[1:] {
		if rank := ranks[1+i]; (rank == 0) != (score.Points <= 50) || rank != 0 && (rank != 151-score.Points || tables[0].Entries[rank-1].Name != score.Name) {
			t.Errorf("%v has rank %d", score, rank)
		}
	}
}

func TestFailedWriteReportsNothing(t *testing.T) {
	dir, _ := fixture(t)
	s := open(t, dir)
	check(t, s.Close())
	if ranks, err := s.Record([]epollsrv.Score{{Table: solo, Name: "보라", Points: 990}}); err == nil || ranks != nil || !cmp.Equal(s.Tables(), format1) {
		t.Errorf("got %v and %v, and then the tables %v", ranks, err, s.Tables())
	}
}

func TestUnusableFileIsNamedAndLeftAlone(t *testing.T) {
	replace := func(change func([]byte) []byte) func(string, []byte) {
		return func(path string, text []byte) { check(t, os.WriteFile(path, change(text), 0o600)) }
	}
	update := func(change func(*bbolt.Tx) error) func(string, []byte) {
		return func(path string, _ []byte) {
			db, err := bbolt.Open(path, 0o600, nil)
			check(t, err)
			check(t, db.Update(change))
			check(t, db.Close())
		}
	}
	for want, spoil := range map[string]func(path string, text []byte){
		"is damaged: it is empty":           replace(func([]byte) []byte { return nil }),
		"is damaged: invalid database":      replace(func([]byte) []byte { return []byte("my notes\n") }),
		"is damaged: a page cannot be read": replace(func(b []byte) []byte { return b[:3*4096] }),
		"is damaged: its checksum is wrong": replace(func(b []byte) []byte { return bytes.ReplaceAll(b, []byte(":120,"), []byte(":920,")) }),
		"is damaged: it is no leaderboard":  update(func(tx *bbolt.Tx) error { return tx.DeleteBucket(bucketName) }),
		"is from a newer netsnaked: its format is 2": update(func(tx *bbolt.Tx) error {
			return tx.Bucket(bucketName).Put(versionKey, []byte("2"))
		}),
		"is locked by another program": func(path string, _ []byte) {
			s := open(t, filepath.Dir(path))
			t.Cleanup(func() { check(t, s.Close()) })
		},
	} {
		dir, text := fixture(t)
		path := filepath.Join(dir, fileName)
		spoil(path, text)
		before, _ := os.ReadFile(path)
		_, err := Open(dir)
		if after, _ := os.ReadFile(path); err == nil || !strings.HasPrefix(err.Error(), path+" "+want) || !bytes.Equal(before, after) {
			t.Errorf("got %v, want %s; unchanged: %t", err, want, bytes.Equal(before, after))
		}
	}
}

// Damage to a part that is not in use does no harm. bbolt takes damage to the newer of
// its first two pages for a write that was cut off, and goes back one write.
func TestAnyDamagedByteIsCaughtOrHarmless(t *testing.T) {
	_, whole := fixture(t)
	root, caught := t.TempDir(), 0
	for bit := 2 * 4096 * 8; bit < len(whole)*8; bit++ {
		at := bit / 8
		if *everyBit && at%4096 >= 512 || !*everyBit && (at%4096 >= 128 || bit%29 != 0) { // a page starts with its structure
			continue
		}
		dir, text := filepath.Join(root, fmt.Sprint(bit)), bytes.Clone(whole)
		text[at] ^= 1 << (bit % 8)
		check(t, os.Mkdir(dir, 0o700))
		check(t, os.WriteFile(filepath.Join(dir, fileName), text, 0o600))
		s, err := Open(dir)
		if after, _ := os.ReadFile(filepath.Join(dir, fileName)); !bytes.Equal(after, text) {
			t.Errorf("with bit %d damaged, it was written to, and gave %v", bit, err)
		}
		if err != nil {
			caught++
		} else {
			s.file.db.NoSync = true
			_, err := s.Record([]epollsrv.Score{{Table: duel, Name: "cy", Points: 10}})
			check(t, s.Close())
			s = open(t, dir)
			if err != nil || !cmp.Equal(s.Tables()[0], format1[0]) || s.Tables()[1].Entries[0] != format1[1].Entries[0] {
				t.Errorf("with bit %d damaged, a write gave %v and left %v", bit, err, s.Tables())
			}
			check(t, s.Close())
		}
		check(t, os.RemoveAll(dir))
	}
	if caught == 0 {
		t.Error("no damage was ever caught")
	}
}
