package boltfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"

	"go.etcd.io/bbolt"
)

// A page's header starts with its own number. A branch page then has, for each child, 8 bytes about its key and 8 with its number.
const pageHeaderSize, branchElementSize, childOffset = 16, 16, 8

// freelistOffset is where each of the first two pages has the number of the page that lists the free ones.
const freelistOffset = 48

var errBadLink = errors.New("its pages are linked wrongly")

// A pageWalk follows the links between pages by itself. bbolt trusts them, in its Check too, so
// one wrong bit can send it round in a circle until memory runs out.
type pageWalk struct {
	tx   *bbolt.Tx
	file io.ReaderAt
	used []bool // by page
}

// walkPages makes it safe to read the buckets.
func walkPages(tx *bbolt.Tx, file io.ReaderAt) (*pageWalk, error) {
	w := &pageWalk{tx: tx, file: file, used: make([]bool, tx.Size()/int64(tx.DB().Info().PageSize))}
	if err := w.visit(uint64(tx.Cursor().Bucket().Root())); err != nil {
		return nil, err
	}
	for _, name := range [][]byte{headerBucket, recordsBucket} {
		b := tx.Bucket(name)
		if b == nil || b.Root() == 0 { // a small bucket has no page of its own
			continue
		}
		if err := w.visit(uint64(b.Root())); err != nil {
			return nil, err
		}
	}
	return w, nil
}

func (w *pageWalk) visit(id uint64) error {
	kind, count, err := w.claim(id)
	switch {
	case err != nil:
		return err
	case kind == "leaf":
		return nil
	case kind != "branch" || count == 0:
		return errBadLink
	}
	for i := range count {
		child, err := w.pageNumberAt(id, pageHeaderSize+i*branchElementSize+childOffset)
		if err != nil {
			return err
		}
		if err := w.visit(child); err != nil {
			return err
		}
	}
	return nil
}

// pageNumberAt reads the number that stands at an offset in a page.
func (w *pageWalk) pageNumberAt(id uint64, offset int) (uint64, error) {
	var number [8]byte
	_, err := w.file.ReadAt(number[:], int64(id)*int64(w.tx.DB().Info().PageSize)+int64(offset))
	return binary.NativeEndian.Uint64(number[:]), err
}

// claim marks a page as used, with those that it runs on into. None may be in use already.
func (w *pageWalk) claim(id uint64) (kind string, count int, err error) {
	if id >= uint64(len(w.used)) {
		return "", 0, errBadLink
	}
	if own, err := w.pageNumberAt(id, 0); err != nil || own != id { // a write would free the page that it names
		return "", 0, cmp.Or(err, errBadLink)
	}
	page, err := w.tx.Page(int(id))
	if err != nil {
		return "", 0, err
	}
	for i := page.ID; i <= page.ID+page.OverflowCount; i++ {
		if i >= len(w.used) || w.used[i] {
			return "", 0, errBadLink
		}
		w.used[i] = true
	}
	return page.Type, page.Count, nil
}

// checkRest reports damage that reading does not show, but that a write would spread.
// TestAnyDamagedByteIsCaughtOrHarmless, with -every-bit, is the test for it.
func (w *pageWalk) checkRest() error {
	freelist, err := w.pageNumberAt(uint64(w.tx.ID()%2), freelistOffset)
	if err != nil {
		return err
	}
	if kind, _, err := w.claim(freelist); err != nil || kind != "freelist" {
		return cmp.Or(err, errBadLink)
	}
	free := 0
	for id := 2; id < len(w.used); id++ { // bbolt has checked the first two
		page, err := w.tx.Page(id)
		switch {
		case err != nil:
			return err
		case w.used[id] == (page.Type == "free"):
			return errBadLink
		case !w.used[id]:
			free++
		}
	}
	if free != w.tx.DB().Stats().FreePageN {
		return errors.New("a free page is out of bounds")
	}
	buckets, header := [][]byte{headerBucket, recordsBucket}, [][]byte{checksumKey, versionKey}
	if version, _ := versionOf(w.tx); version == 1 {
		buckets, header = buckets[:1], [][]byte{checksumKey, tablesKey, versionKey}
	}
	if !hasOnly(w.tx.Cursor(), buckets...) || !hasOnly(w.tx.Bucket(headerBucket).Cursor(), header...) {
		return errors.New("it has a stray key")
	}
	return nil
}

func hasOnly(c *bbolt.Cursor, keys ...[]byte) bool {
	key, _ := c.First()
	for _, want := range keys {
		if !bytes.Equal(key, want) {
			return false
		}
		key, _ = c.Next()
	}
	return key == nil
}
