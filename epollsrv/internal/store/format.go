package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"runtime/debug"
	"strconv"

	"go.etcd.io/bbolt"

	"netsnake/wire"
)

// A file has one bucket, with three keys: "tables" is a JSON list of wire.Scores,
// and "version" and "checksum" are in decimal. The checksum is the list's CRC-32,
// since bbolt itself checks only its first two pages. It starts from the number of
// the transaction, so that an older copy in a free page cannot pass for the list.
//
// A board's tables come to about 50 KB, which is little beside a sync. As one value
// they need no branch page, where one wrong bit can send bbolt round in circles.
const version = 1

var (
	bucketName                         = []byte("leaderboard")
	versionKey, checksumKey, tablesKey = []byte("version"), []byte("checksum"), []byte("tables")
)

var errNewer = errors.New("is from a newer netsnaked")

func write(db *bbolt.DB, tables []wire.Scores) error {
	text, _ := json.Marshal(tables) // plain data cannot fail
	return recoverPanic(func() error {
		return db.Update(func(tx *bbolt.Tx) error {
			b, err := tx.CreateBucketIfNotExists(bucketName)
			if err != nil {
				return err
			}
			return errors.Join(
				b.Put(versionKey, []byte(strconv.Itoa(version))),
				b.Put(checksumKey, []byte(checksum(tx, text))),
				b.Put(tablesKey, text),
			)
		})
	})
}

func checksum(tx *bbolt.Tx, text []byte) string {
	return strconv.FormatUint(uint64(crc32.Update(uint32(tx.ID()), crc32.IEEETable, text)), 10)
}

func read(tx *bbolt.Tx) (tables []wire.Scores, err error) {
	b := tx.Bucket(bucketName)
	if b == nil {
		return nil, errors.New("it is no leaderboard")
	}
	switch found, _ := strconv.Atoi(string(b.Get(versionKey))); {
	case found > version:
		return nil, fmt.Errorf("%w: its format is %d, and this one reads %d", errNewer, found, version)
	case found < 1:
		return nil, errors.New("it has no version")
	case checksum(tx, b.Get(tablesKey)) != string(b.Get(checksumKey)):
		return nil, errors.New("its checksum is wrong")
	}
	err = json.Unmarshal(b.Get(tablesKey), &tables)
	return tables, err
}

// checkPages reports damage that reading does not show, but that a write would spread.
// bbolt's own Check will not do: it has a goroutine of its own, where a fault is fatal.
func checkPages(tx *bbolt.Tx, file []byte) error {
	root, bucket := tx.Cursor().Bucket(), tx.Bucket(bucketName)

	// How many pages there should be of each kind. A leaf's kind includes its number
	// of keys: the root has the one bucket, and the bucket has three.
	want := map[string]int{"leaf 1": 1, "freelist": 1, "free": tx.DB().Stats().FreePageN}
	if bucket.Root() != 0 { // a small bucket lies within the root's page
		want["leaf 3"] = 1
	}
	size := tx.DB().Info().PageSize
	for id := 2; id != int(tx.Size())/size; id++ { // bbolt has checked the first two
		page, err := tx.Page(id)
		if err != nil || page == nil {
			return errors.New("a page runs past the end")
		}
		if page.Type != "free" {
			if binary.NativeEndian.Uint64(file[id*size:]) != uint64(id) { // a write frees the page of that number
				return fmt.Errorf("page %d has the wrong number", id)
			}
			id += page.OverflowCount
		}
		if page.Type == "leaf" && (page.ID == int(root.Root()) || page.ID == int(bucket.Root())) {
			page.Type += " " + strconv.Itoa(page.Count)
		}
		want[page.Type]--
	}
	for kind, missing := range want {
		if missing != 0 {
			return fmt.Errorf("its pages of the kind %q do not add up", kind)
		}
	}
	return nil
}

// recoverPanic turns a panic into an error. bbolt answers a damaged page with a panic,
// or by reading outside the memory that it has mapped.
func recoverPanic(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = errors.New("a page cannot be read")
		}
	}()
	return use()
}
