// Open recovers from the fault that a damaged page can cause. Under the race detector, the fault
// happens in the detector's own code, where it is fatal.

//go:build !race

package boltfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.etcd.io/bbolt"

	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

var everyBit = flag.Bool("every-bit", false, "damage every bit that the fixture uses, and not only some")

// Damage to a part that is not in use does no harm.
func TestAnyDamagedByteIsCaughtOrHarmless(t *testing.T) {
	t.Run("format 1", func(t *testing.T) { testDamage(t, 1, format1) })
	t.Run("format 2", func(t *testing.T) { testDamage(t, 2, format2.Tables) })
	t.Run("format 3", func(t *testing.T) { testDamage(t, 3, format3.Tables) })
}

func TestDamageToEitherOfTheFirstTwoPagesUndoesNoWrite(t *testing.T) {
	const inMeta = 40
	for page := range 2 {
		dir := t.TempDir()
		s, path := open(t, dir), filepath.Join(dir, fileName)
		check(t, s.Ban(t.Context(), store.Ban{Target: store.Target{Name: "rude"}}))
		check(t, s.Close())
		text, err := os.ReadFile(path)
		check(t, err)
		text[page*os.Getpagesize()+inMeta] ^= 1
		check(t, os.WriteFile(path, text, 0o600))
		s = open(t, dir)
		if len(s.Summary().Bans) != 1 {
			t.Errorf("with page %d damaged, the ban has gone", page)
		}
		check(t, s.Close())
	}
}

func TestPagesThatAreLinkedInACircleAreRefused(t *testing.T) {
	path, all := filepath.Join(t.TempDir(), fileName), store.Records{}
	for i := range 500 {
		all[fmt.Sprint("key ", i)] = []byte(`["a name that takes up some room"]`)
	}
	check(t, Create(path, all))
	f, err := openFile(path, true)
	check(t, err)
	var root uint64
	check(t, f.view(func(tx *bbolt.Tx) error {
		root = uint64(tx.Bucket(recordsBucket).Root())
		return nil
	}))
	check(t, f.close())

	text, err := os.ReadFile(path)
	check(t, err)
	binary.NativeEndian.PutUint64(text[int(root)*os.Getpagesize()+pageHeaderSize+childOffset:], root)
	check(t, os.WriteFile(path, text, 0o600))
	if _, err := Read(path); !errors.Is(err, errBadLink) || !strings.Contains(err.Error(), "admin restore") {
		t.Errorf("got %v", err)
	}
}

// testDamage must not run in parallel: damage can make bbolt read memory that is another goroutine's.
func testDamage(t *testing.T, format int, want []store.Table) {
	_, whole := fixture(t, format)
	root, caught := t.TempDir(), 0
	for bit := 2 * 4096 * 8; bit < len(whole)*8; bit++ {
		at := bit / 8
		if *everyBit && at%4096 >= 512 || !*everyBit && (at%4096 >= 128 || bit%59 != 0) { // a page starts with its structure
			continue
		}
		dir, text := filepath.Join(root, fmt.Sprint(bit)), bytes.Clone(whole)
		text[at] ^= 1 << (bit % 8)
		check(t, os.Mkdir(dir, 0o700))
		check(t, os.WriteFile(filepath.Join(dir, fileName), text, 0o600))
		if db, err := Open(dir); err != nil {
			caught++
			if after, _ := os.ReadFile(filepath.Join(dir, fileName)); !bytes.Equal(after, text) {
				t.Errorf("with bit %d damaged, it was written to, and gave %v", bit, err)
			}
		} else {
			db.file.db.NoSync = true
			_, err := store.New(db).Record(t.Context(), []store.Game{{Table: store.TableID{Table: wire.Table{Mode: wire.Solo, Rows: 99}}, Player: store.Player{Name: "di"}, Points: 10}})
			check(t, db.Close())
			s := open(t, dir)
			if got := s.Tables(); err != nil || len(got) != 3 || !cmp.Equal(got[:2], want) {
				t.Errorf("with bit %d damaged, a write gave %v and left %v", bit, err, got)
			}
			check(t, s.Close())
		}
		check(t, os.RemoveAll(dir))
	}
	if caught == 0 {
		t.Error("no damage was ever caught")
	}
}
