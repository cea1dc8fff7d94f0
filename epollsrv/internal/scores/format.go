package scores

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"runtime/debug"
	"strconv"

	"go.etcd.io/bbolt"

	"netsnake/wire"
)

// A file has two buckets. "meta" holds "version" and "checksum", in decimal.
// "tables" holds the JSON of each wire.Scores, under a key such as
// "solo normal 20x30". The checksum is the CRC-32 of those keys and values in
// order: bbolt itself checks only its first two pages.
const version = 1

var (
	metaBucket, tablesBucket = []byte("meta"), []byte("tables")
	versionKey, checksumKey  = []byte("version"), []byte("checksum")
)

var errNewer = errors.New("is from a newer netsnaked")

func write(db *bbolt.DB, changed tables) error {
	return contain(func() error {
		return db.Update(func(tx *bbolt.Tx) error {
			meta, metaErr := tx.CreateBucketIfNotExists(metaBucket)
			bucket, err := tx.CreateBucketIfNotExists(tablesBucket)
			if err := errors.Join(metaErr, err); err != nil {
				return err
			}
			for t, entries := range changed {
				text, _ := json.Marshal(wire.Scores{Table: t, Entries: entries}) // plain data cannot fail
				if err := bucket.Put(fmt.Appendf(nil, "%s %s %dx%d", t.Mode, t.Speed, t.Rows, t.Cols), text); err != nil {
					return err
				}
			}
			return errors.Join(meta.Put(versionKey, []byte(strconv.Itoa(version))), meta.Put(checksumKey, []byte(checksum(bucket))))
		})
	})
}

func checksum(b *bbolt.Bucket) string {
	var sum uint32
	c := b.Cursor()
	for key, value := c.First(); key != nil; key, value = c.Next() {
		sum = crc32.Update(crc32.Update(sum, crc32.IEEETable, key), crc32.IEEETable, value)
	}
	return strconv.FormatUint(uint64(sum), 10)
}

func read(tx *bbolt.Tx) (tables, error) {
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		return nil, errors.New("it is no leaderboard")
	}
	switch found, _ := strconv.Atoi(string(meta.Get(versionKey))); {
	case found > version:
		return nil, fmt.Errorf("%w: its format is %d, and this one reads %d", errNewer, found, version)
	case found < 1:
		return nil, errors.New("it has no version")
	}
	bucket := tx.Bucket(tablesBucket)
	if bucket == nil || checksum(bucket) != string(meta.Get(checksumKey)) {
		return nil, errors.New("its checksum is wrong")
	}
	all := tables{}
	return all, bucket.ForEach(func(_, text []byte) error {
		var s wire.Scores
		err := json.Unmarshal(text, &s)
		all[s.Table] = s.Entries
		return err
	})
}

// contain turns a panic into an error. bbolt answers a damaged page with a panic,
// or by reading outside the memory that it has mapped.
func contain(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = errors.New("a page cannot be read")
		}
	}()
	return use()
}
