// Package boltfile owns scores.db: the store.Backend of a single server, in a bbolt file. A backup is such a file too.
//
// It knows nothing of what the records mean. What it reports has been synced to disk.
package boltfile

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"sync"

	"go.etcd.io/bbolt"

	"netsnake/epollsrv/internal/store"
)

// A DB is a store.Backend. It pays no heed to contexts, since nothing can interrupt a disk.
type DB struct {
	// Reopened is called when the file has been found removed, replaced or
	// changed by another program, and has been opened again.
	Reopened func()

	mu     sync.Mutex // held through each call, since one that follows a fault could block for ever
	path   string
	file   *file       // nil once it is closed, or while it cannot be opened
	seen   fs.FileInfo // the file as it was after the last open or write; nil until there has been one
	fault  error       // set if opening it as it was then caused a fault
	closed bool

	orphaned store.Records // those of a file that has been removed, until it has been made again
}

// Get is part of store.Backend.
func (db *DB) Get(_ context.Context, keys ...string) (found store.Records, err error) {
	err = db.use(func() error {
		return db.file.view(func(tx *bbolt.Tx) error {
			found = get(tx, keys)
			return nil
		})
	})
	if errors.Is(err, errNotMade) {
		return store.Records{}, nil
	}
	return found, err
}

// Dump is part of store.Backend.
func (db *DB) Dump(context.Context) (all store.Records, err error) {
	err = db.use(func() (err error) {
		all, err = db.file.dump()
		return explain(err, db.path)
	})
	return all, err
}

// Update is part of store.Backend.
func (db *DB) Update(_ context.Context, edit func(store.Getter) (store.Records, error)) error {
	err := db.use(func() error {
		var changes store.Records
		err := db.file.view(func(tx *bbolt.Tx) (err error) {
			changes, err = edit(func(keys ...string) (store.Records, error) { return get(tx, keys), nil })
			return err
		})
		if err != nil || len(changes) == 0 {
			return err
		}
		return db.save(func(tx *bbolt.Tx) error { return write(tx, changes) })
	})
	if !errors.Is(err, errNotMade) {
		return err
	}
	changes, editErr := edit(func(...string) (store.Records, error) { return store.Records{}, nil })
	if len(changes) == 0 {
		return editErr
	}
	return err
}

// Replace is part of store.Backend. It sets aside a file that has been damaged since it was opened.
func (db *DB) Replace(_ context.Context, all store.Records) error {
	replace := func() error { return db.save(func(tx *bbolt.Tx) error { return writeAll(tx, all) }) }
	err := db.use(replace)
	if _, damaged := errors.AsType[*DamageError](err); damaged {
		_, err = SetAside(filepath.Dir(db.path))
		if err == nil {
			err = db.use(replace)
		}
	}
	return err
}

// Close unlocks the file.
func (db *DB) Close() error {
	db.mu.Lock()
	defer db.mu.Unlock()
	db.closed = true
	return db.closeFile()
}

// use calls f with the file open, and as it is on the disk now.
func (db *DB) use(f func() error) error {
	db.mu.Lock()
	defer db.mu.Unlock()
	if err := db.reopenIfChanged(); err != nil {
		return err
	}
	err := f()
	if err != nil && !db.file.usable() {
		_ = db.closeFile() // the next call opens it again
	}
	return err
}
