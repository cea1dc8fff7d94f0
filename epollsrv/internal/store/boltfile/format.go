package boltfile

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"netsnake/epollsrv/internal/store"
)

// A file has two buckets. The first has "version" and "checksum" in decimal, and the second the records.
// bbolt itself checks only its first two pages, so the checksum is the sum of each record's CRC-32. A write
// adjusts it, and so costs the same however many records there are.
var (
	headerBucket, recordsBucket = []byte("leaderboard"), []byte("records")
	versionKey, checksumKey     = []byte("version"), []byte("checksum")
)

// maxRecord is far above any real one. Damage can make a length a gigabyte.
const maxRecord = 16 << 20

var (
	errNewer    = errors.New("is from a newer netsnaked")
	errChecksum = errors.New("its checksum is wrong")
)

func checksum(key, value []byte) uint32 {
	if value == nil {
		return 0
	}
	return crc32.Update(crc32.ChecksumIEEE(key)+uint32(len(key)), crc32.IEEETable, value)
}

// number reads a decimal value.
func number(b *bbolt.Bucket, key []byte) (_ uint32, ok bool) {
	const maxDigits = 10
	text := b.Get(key)
	if len(text) > maxDigits {
		return 0, false
	}
	n, err := strconv.ParseUint(string(text), 10, 32)
	return uint32(n), err == nil
}

func versionOf(tx *bbolt.Tx) (uint32, error) {
	b := tx.Bucket(headerBucket)
	if b == nil {
		return 0, errors.New("it is no leaderboard")
	}
	switch found, _ := number(b, versionKey); {
	case found > store.Format:
		return 0, fmt.Errorf("%w: its format is %d, and this one reads %d", errNewer, found, store.Format)
	case found < 1:
		return 0, errors.New("it has no version")
	default:
		return found, nil
	}
}

func get(tx *bbolt.Tx, keys []string) store.Records {
	found, b := store.Records{}, tx.Bucket(recordsBucket)
	for _, key := range keys {
		if value := b.Get([]byte(key)); value != nil {
			found[key] = bytes.Clone(value)
		}
	}
	return found
}

// readAll reads any format, and checks the checksum. The pages must have been walked.
func readAll(tx *bbolt.Tx) (store.Records, error) {
	switch version, err := versionOf(tx); {
	case err != nil:
		return nil, err
	case version == 1:
		return readFormat1(tx)
	case tx.Bucket(recordsBucket) == nil:
		return nil, errors.New("it has no records")
	}
	all, b := store.Records{}, tx.Bucket(recordsBucket)
	sum, ok := number(tx.Bucket(headerBucket), checksumKey)
	err := b.ForEach(func(key, value []byte) error {
		if len(key)+len(value) > maxRecord || all[string(key)] != nil || !bytes.Equal(b.Get(key), value) { // a search reads the branch pages' keys
			return errors.New("a record is out of place")
		}
		all[string(key)], sum = bytes.Clone(value), sum-checksum(key, value)
		return nil
	})
	if err == nil && (!ok || sum != 0) {
		err = errChecksum
	}
	if err != nil {
		return nil, err
	}
	return all, nil
}

// write deletes the records whose values are nil.
func write(tx *bbolt.Tx, changes store.Records) (err error) {
	header, b := tx.Bucket(headerBucket), tx.Bucket(recordsBucket)
	sum, _ := number(header, checksumKey)
	for _, name := range slices.Sorted(maps.Keys(changes)) { // out of order, bbolt's time grows with the square of their number
		key, value := []byte(name), changes[name]
		sum += checksum(key, value) - checksum(key, b.Get(key))
		if value == nil {
			err = b.Delete(key)
		} else {
			err = b.Put(key, value)
		}
		if err != nil {
			return err
		}
	}
	return header.Put(checksumKey, strconv.AppendUint(nil, uint64(sum), 10))
}

// writeAll replaces whatever the file has, in any format.
func writeAll(tx *bbolt.Tx, all store.Records) error {
	for _, name := range [][]byte{headerBucket, recordsBucket} {
		if err := tx.DeleteBucket(name); err != nil && !errors.Is(err, bolterrors.ErrBucketNotFound) {
			return err
		}
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	if err := tx.Bucket(headerBucket).Put(versionKey, []byte(strconv.Itoa(store.Format))); err != nil {
		return err
	}
	return write(tx, all)
}
