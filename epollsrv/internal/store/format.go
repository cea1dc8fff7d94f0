package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	"go.etcd.io/bbolt"

	"netsnake/wire"
)

// A file has one bucket, with three keys: "tables" is a JSON list of wire.Scores,
// and "version" and "checksum" are in decimal. The checksum is the list's CRC-32,
// since bbolt itself checks only its first two pages. It starts from the number of
// the transaction, so that an older copy in a free page cannot pass for the list.
// "bbolt compact" numbers transactions anew, so the bucket's sequence repeats that number.
//
// A board's tables come to about 50 KB, which is little beside a sync. As one value
// they need no branch page, where one wrong bit can send bbolt round in circles.
const version = 1

var (
	bucketName                         = []byte("leaderboard")
	versionKey, checksumKey, tablesKey = []byte("version"), []byte("checksum"), []byte("tables")
)

var errNewer = errors.New("is from a newer netsnaked")

// Release 1.0.0 set no sequence, so once its file has been compacted, the checksum's start is
// known only to be small. Damage passes for that once in 4,096 times, if it leaves valid JSON.
const (
	maxCompactedTxID = 6 // a new file is at 1, and at most each of its four keys and the end add one
	maxOldTxID       = 1 << 20
)

func write(f *file, tables []wire.Scores) error {
	text, _ := json.Marshal(tables) // plain data cannot fail
	return f.update(func(tx *bbolt.Tx) error {
		b, err := tx.CreateBucketIfNotExists(bucketName)
		if err != nil {
			return err
		}
		sum := crc32.Update(uint32(tx.ID()), crc32.IEEETable, text)
		return errors.Join(
			b.SetSequence(uint64(tx.ID())),
			b.Put(versionKey, []byte(strconv.Itoa(version))),
			b.Put(checksumKey, strconv.AppendUint(nil, uint64(sum), 10)),
			b.Put(tablesKey, text),
		)
	})
}

func checksumHolds(b *bbolt.Bucket) bool {
	sum, ok := number(b, checksumKey)
	text := b.Get(tablesKey)
	if !ok || int64(len(text)) > b.Tx().Size() {
		return false
	}
	start, txID := crcStart(sum, text), b.Tx().ID()
	if start <= uint32(txID) || txID > maxCompactedTxID { // a stale copy's number is lower, and that before a compaction is higher
		return start == uint32(txID)
	}
	return start == uint32(b.Sequence()) || b.Sequence() == 0 && start < maxOldTxID
}

// number reads a decimal value, whose length damage can make a gigabyte.
func number(b *bbolt.Bucket, key []byte) (_ uint32, ok bool) {
	const maxDigits = 10
	text := b.Get(key)
	if len(text) > maxDigits {
		return 0, false
	}
	n, err := strconv.ParseUint(string(text), 10, 32)
	return uint32(n), err == nil
}

// crcStart runs a CRC-32 backwards: it returns the value from which text leads to sum.
func crcStart(sum uint32, text []byte) uint32 {
	crc := ^sum
	for _, b := range slices.Backward(text) {
		for range 8 {
			top := crc >> 31
			crc = (crc^top*crc32.IEEE)<<1 | top
		}
		crc ^= uint32(b)
	}
	return ^crc
}

func read(tx *bbolt.Tx) (tables []wire.Scores, err error) {
	b := tx.Bucket(bucketName)
	if b == nil {
		return nil, errors.New("it is no leaderboard")
	}
	switch found, _ := number(b, versionKey); {
	case found > version:
		return nil, fmt.Errorf("%w: its format is %d, and this one reads %d", errNewer, found, version)
	case found < 1:
		return nil, errors.New("it has no version")
	case !checksumHolds(b):
		return nil, errors.New("its checksum is wrong")
	}
	err = json.Unmarshal(b.Get(tablesKey), &tables)
	return tables, err
}
