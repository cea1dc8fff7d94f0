package boltfile

import (
	"bytes"
	"context"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.etcd.io/bbolt"
	"pgregory.net/rapid"

	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

var (
	solo = store.TableID{Table: wire.Table{Mode: wire.Solo, Speed: wire.Normal, Rows: 20, Cols: 30}}
	duel = store.TableID{Table: wire.Table{Mode: wire.Duel, Speed: wire.Normal, Rows: 20, Cols: 30}}
	pond = store.TableID{Table: wire.Table{Mode: wire.Solo, Speed: wire.Normal, Rows: 20, Cols: 30, Level: "pond"}}
)

// format1 is what testdata/format-1.db holds. Every later version must read it so.
var format1 = []store.Table{
	{TableID: solo, Entries: []wire.Entry{{Name: "보라", Score: 120, Date: "2026-12-25"}, {Name: "anonymous", Score: 30, Date: "2026-12-25"}}},
	{TableID: duel, Entries: []wire.Entry{{Name: `<b>"ann"</b>`, Score: 50, Date: "2026-12-25"}}},
}

var (
	ann = store.Player{Name: "ann", Key: "key of ann"}
	bo  = store.Player{Name: "보라", Key: "key of bo"}
)

// format2 is what testdata/format-2.db holds, beside the owners of those two names.
var format2 = store.Summary{
	Tables: []store.Table{
		{TableID: solo, Entries: []wire.Entry{{Name: "보라", Score: 120, Date: "2026-12-29"}, {Name: "ann", Score: 30, Date: "2026-12-29"}}},
		{TableID: pond, Entries: []wire.Entry{{Name: "cy", Score: 50, Date: "2026-12-29"}}},
	},
	Ratings: []wire.Rating{{Name: "ann", Points: 1662, Duels: 1, Provisional: true}, {Name: "보라", Points: 1338, Duels: 1, Provisional: true}},
	Bans: []store.Ban{
		{Target: store.Target{Name: "rude"}},
		{Target: store.Target{Key: "key of di"}},
		{Target: store.Target{Network: netip.MustParsePrefix("192.0.2.0/24")}, Until: 4102444800},
	},
}

// format3 is what testdata/format-3.db holds: the same, with the rules of each table, and a kick.
var format3 = store.Summary{
	Tables: []store.Table{
		{TableID: store.TableID{Table: solo.Table, Rules: store.Rules{Delay: 200, MinDelay: 80}}, Entries: format2.Tables[0].Entries},
		{TableID: store.TableID{Table: pond.Table, Rules: store.Rules{Delay: 200, MinDelay: 80, Walls: "c0ffee", Goal: 9}}, Entries: format2.Tables[1].Entries},
	},
	Ratings: format2.Ratings,
	Bans:    slices.Concat(format2.Bans, []store.Ban{{Target: store.Target{Name: "ann", Guest: true}, Until: 4102444800, Kick: true}}),
}

// An opened is a store with the file behind it.
type opened struct {
	*store.Store
	db *DB
}

func open(t rapid.TB, dir string) opened {
	t.Helper()
	db, err := Open(dir)
	check(t, err)
	s := store.New(db)
	check(t, s.Refresh(context.Background()))
	return opened{s, db}
}

func record(s opened, name string, points int) (rank int, err error) {
	outcomes, err := s.Record(context.Background(), []store.Game{{Table: solo, Player: store.Player{Name: name}, Points: points}})
	if err != nil {
		return 0, err
	}
	return outcomes[0].Rank, nil
}

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fixture returns a new folder with the sample of a format as its file.
func fixture(t *testing.T, format int) (dir string, text []byte) {
	text, err := os.ReadFile(fmt.Sprintf("testdata/format-%d.db", format))
	check(t, err)
	dir = t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, fileName), text, 0o600))
	return dir, text
}

func TestFormat1OpensWholeAndIsKept(t *testing.T) {
	dir, old := fixture(t, 1)
	s := open(t, dir)
	if diff := cmp.Diff(format1, s.Tables()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	rank, err := record(s, "cy", 40)
	if got := namesAfterRestart(t, s, dir); err != nil || rank != 2 || got != "보라 cy anonymous" {
		t.Errorf("got rank %d and %v, and the file has %s", rank, err, got)
	}
	if kept, err := os.ReadFile(filepath.Join(dir, "scores.db.format-1")); !bytes.Equal(kept, old) {
		t.Errorf("the old file was not kept as it was: %v", err)
	}
}

// A host may go back to 1.0.0 for a while, and a crash may come between the copy and the migration.
func TestMigratingAgainReplacesNoCopy(t *testing.T) {
	dir, old := fixture(t, 1)
	for _, text := range [][]byte{old, old, append(bytes.Clone(old), make([]byte, 4096)...)} {
		check(t, os.WriteFile(filepath.Join(dir, fileName), text, 0o600))
		check(t, open(t, dir).Close())
	}
	entries, err := os.ReadDir(dir)
	if got := fmt.Sprint(entries); err != nil || got != "[- scores.db - scores.db.format-1 - scores.db.format-1.2]" {
		t.Errorf("got %s and %v", got, err)
	}
}

func TestFormats2And3OpenWhole(t *testing.T) {
	t.Run("2", func(t *testing.T) { testOpensWhole(t, 2, format2) })
	t.Run("3", func(t *testing.T) { testOpensWhole(t, 3, format3) })
}

func testOpensWhole(t *testing.T, format int, want store.Summary) {
	dir, _ := fixture(t, format)
	s := open(t, dir)
	defer func() { check(t, s.Close()) }()
	if diff := cmp.Diff(want, *s.Summary(), cmpopts.IgnoreUnexported(store.Summary{}), cmpopts.EquateComparable(netip.Prefix{})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	statuses, err := s.Check(t.Context(), []store.Player{ann, {Name: "Ann", Key: bo.Key}, bo})
	if got := fmt.Sprint(statuses); err != nil || got != "[yours taken yours]" {
		t.Errorf("the names are %s: %v", got, err)
	}
	outcomes, err := s.Record(t.Context(), []store.Game{{Player: bo, Duel: &store.Duel{ID: 2, Players: [2]store.Player{ann, bo}, Winner: 1}}})
	if err != nil || s.Summary().Ratings[0].Duels != 2 || outcomes[0].Rating.Points-outcomes[0].Rating.Change != format2.Ratings[1].Points {
		t.Errorf("the next duel gave %v and %v, and left %v", outcomes, err, s.Summary().Ratings)
	}
}

func TestFailedWriteReportsNothing(t *testing.T) {
	dir, _ := fixture(t, 1)
	s := open(t, dir)
	check(t, s.Close())
	if rank, err := record(s, "보라", 990); err == nil || !cmp.Equal(s.Tables(), format1) {
		t.Errorf("got %v and %v, and then the tables %v", rank, err, s.Tables())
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
		"is damaged":                        replace(func(b []byte) []byte { return b[:3*4096] }),
		"is damaged: its checksum is wrong": replace(func(b []byte) []byte { return bytes.ReplaceAll(b, []byte(":120,"), []byte(":920,")) }),
		"is damaged: it is no leaderboard":  update(func(tx *bbolt.Tx) error { return tx.DeleteBucket(headerBucket) }),
		"is from a newer netsnaked: its format is 4": update(func(tx *bbolt.Tx) error {
			return tx.Bucket(headerBucket).Put(versionKey, []byte("4"))
		}),
		"is locked by another program": func(path string, _ []byte) {
			s := open(t, filepath.Dir(path))
			t.Cleanup(func() { check(t, s.Close()) })
		},
	} {
		for format := 1; format <= store.Format; format++ {
			dir, text := fixture(t, format)
			path := filepath.Join(dir, fileName)
			spoil(path, text)
			before, _ := os.ReadFile(path)
			_, err := Open(dir)
			if after, _ := os.ReadFile(path); err == nil || !strings.HasPrefix(err.Error(), path+" "+want) || !bytes.Equal(before, after) {
				t.Errorf("format %d: got %v, want %s; unchanged: %t", format, err, want, bytes.Equal(before, after))
			}
		}
	}
}
