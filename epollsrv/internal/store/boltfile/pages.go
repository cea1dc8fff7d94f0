package boltfile

import (
	"bytes"
	"cmp"
	"errors"

	"go.etcd.io/bbolt"
)

// checkPages reports damage that reading does not show, but that a write would spread. Every record must have been read.
func checkPages(tx *bbolt.Tx) error {
	if err := checkBounds(tx); err != nil {
		return err
	}
	var first error
	for err := range tx.Check() {
		first = cmp.Or(first, err)
	}
	return first
}

// checkBounds makes bbolt's Check safe to call. That trusts each page's length, so one wrong bit
// can take it gigabytes. It also reads keys in a goroutine of its own, where a fault is fatal.
// TestAnyDamagedByteIsCaughtOrHarmless, with -every-bit, fails without any one of these checks.
func checkBounds(tx *bbolt.Tx) error {
	free := 0
	for id := 2; id != int(tx.Size())/tx.DB().Info().PageSize; id++ { // bbolt has checked the first two
		switch page, err := tx.Page(id); {
		case err != nil || page == nil:
			return errors.New("a page runs past the end")
		case page.Type == "free":
			free++
		default:
			id += page.OverflowCount
		}
	}
	if free != tx.DB().Stats().FreePageN {
		return errors.New("a free page is out of bounds")
	}
	buckets, header := [][]byte{headerBucket, recordsBucket}, [][]byte{checksumKey, versionKey}
	if version, _ := versionOf(tx); version == 1 {
		buckets, header = buckets[:1], [][]byte{checksumKey, tablesKey, versionKey}
	}
	if !hasOnly(tx.Cursor(), buckets...) || !hasOnly(tx.Bucket(headerBucket).Cursor(), header...) {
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
