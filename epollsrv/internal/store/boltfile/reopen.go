package boltfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"go.etcd.io/bbolt"
)

// reopenIfChanged opens the file again if another program has touched it. The lock stops no
// cp, mv or rm, and bbolt would go on writing to a file that has no name, or by a stale free list.
func (db *DB) reopenIfChanged() error {
	now, err := os.Stat(db.path)
	unchanged := err == nil && db.seen != nil && os.SameFile(now, db.seen) && now.Size() == db.seen.Size() && now.ModTime().Equal(db.seen.ModTime())
	switch {
	case db.closed:
		return fs.ErrClosed
	case unchanged && db.file != nil:
		return nil
	case unchanged && db.fault != nil: // each new try would leave a mapping behind
		return db.fault
	}
	if err != nil && db.file != nil { // a file that has been removed can be read until it is closed
		db.orphaned, _ = db.file.dump() // if not, the new one starts empty
	}
	_ = db.closeFile() // all that was reported has been synced
	db.fault = nil
	hadFile := db.seen != nil
	err = db.open()
	switch {
	case err == nil && hadFile:
		db.Reopened()
	case errors.Is(err, errFault):
		db.fault = err
	}
	return err
}

// save makes a change, and makes sure that a restart would find it.
func (db *DB) save(change func(*bbolt.Tx) error) error {
	var size int64
	err := db.file.update(change)
	if err == nil {
		err = db.file.view(func(tx *bbolt.Tx) error {
			size = tx.Size()
			return nil
		})
	}
	now, statErr := os.Stat(db.path)
	switch {
	case statErr != nil || !os.SameFile(now, db.seen):
		err = cmp.Or(err, errors.New("it has been removed or replaced"))
	case now.Size() < max(size, db.seen.Size()):
		err = cmp.Or(err, errors.New("it has been cut short"))
	default:
		db.seen = now
	}
	if err != nil {
		return fmt.Errorf("write %s: %w", db.path, err)
	}
	return nil
}

func (db *DB) closeFile() error {
	f := db.file
	db.file = nil
	if f == nil {
		return nil
	}
	return f.close()
}
