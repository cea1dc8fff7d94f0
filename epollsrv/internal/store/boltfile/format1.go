package boltfile

import (
	"encoding/json"
	"hash/crc32"
	"slices"

	"go.etcd.io/bbolt"

	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// Format 1 has only the first bucket, where the key "tables" is a JSON list of wire.Scores. The checksum is that
// list's CRC-32. It starts from the number of the transaction, so that an older copy in a free page cannot pass for the list.
var tablesKey = []byte("tables")

// "bbolt compact" numbers transactions anew, and the checksum's start is then known only to be
// small. Damage passes for that once in 4,096 times, if it leaves valid JSON.
const (
	maxCompactedTxID = 6 // a new file is at 1, and at most each of its four keys and the end add one
	maxOldTxID       = 1 << 20
)

func readFormat1(tx *bbolt.Tx) (store.Records, error) {
	b := tx.Bucket(headerBucket)
	if !checksumHolds(b) {
		return nil, errChecksum
	}
	var tables []wire.Scores
	err := json.Unmarshal(b.Get(tablesKey), &tables)
	return store.RecordsOf(tables), err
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
	return start < maxOldTxID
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
