package boltfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"netsnake/epollsrv/internal/store"
)

const (
	fileName = "scores.db"

	// lockWait lets a server that has just been killed let go of the file.
	lockWait = 500 * time.Millisecond
)

var errNotMade = errors.New("there is no space yet")

// A DamageError is for a file that cannot be trusted.
type DamageError struct {
	Path  string
	Cause error
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("%s is damaged: %v (put a backup in its place with netsnaked admin restore, or move it away to start afresh)", e.Path, e.Cause)
}

func (e *DamageError) Unwrap() error { return e.Cause }

// Open opens and locks the file in dir, and makes both if need be. It reads all of the file first, and writes nothing
// to one that is damaged, locked or from a newer version. It brings one from an older version up to date, and keeps a copy.
//
// If there is no file and no space for one, the DB is empty until there is.
func Open(dir string) (*DB, error) {
	db := newDB(dir)
	if err := db.open(); err != nil && !errors.Is(err, errNotMade) {
		return nil, err
	}
	removeDrafts(dir)
	return db, nil
}

// OpenAgain is Open for a file that this process had open before an exec. It takes no longer for a large
// file than for a small one. If the file has been spoilt meanwhile, each use of the DB says so.
func OpenAgain(dir string) *DB {
	db := newDB(dir)
	if info, err := os.Stat(db.path); err == nil && info.Size() > 0 {
		_ = db.lock() // the first use tries again, with every check
	}
	return db
}

func newDB(dir string) *DB { return &DB{path: filepath.Join(dir, fileName), Reopened: func() {}} }

// open makes the file if there is none.
func (db *DB) open() error {
	if !Exists(filepath.Dir(db.path)) {
		err := Create(db.path, db.orphaned)
		switch {
		case db.seen == nil && (errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)):
			return fmt.Errorf("%w for %s: %w", errNotMade, db.path, err)
		case err != nil && !errors.Is(err, fs.ErrExist): // another server has just made it
			return fmt.Errorf("cannot make %s: %w", db.path, err)
		}
	}
	db.orphaned = nil
	if now, err := os.Stat(db.path); err == nil {
		db.seen = now
	}
	if _, err := Read(db.path); err != nil {
		return err
	}
	return explain(db.lock(), db.path)
}

// lock opens a sound file for writing.
func (db *DB) lock() (err error) {
	db.file, err = openFile(db.path, false)
	if err != nil {
		return err
	}
	err = migrate(db.file, db.path)
	if err == nil {
		db.seen, err = db.file.handle.Stat()
	}
	if err != nil {
		return errors.Join(err, db.closeFile())
	}
	return nil
}

// explain adds the file's name to an error, and what to do about it.
func explain(err error, path string) error {
	_, isErrno := errors.AsType[syscall.Errno](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("%s is locked by another program (wait for a server that is stopping, or give each its own --data)", path)
	case errors.Is(err, errNewer):
		return fmt.Errorf("%s %w (upgrade, or give another --data)", path, err)
	case errors.Is(err, fs.ErrNotExist):
		return err
	case isErrno:
		return fmt.Errorf("cannot use the leaderboard in %s: %w", filepath.Dir(path), err)
	}
	return &DamageError{path, err}
}

// Read returns the records in a file of any format, once it has checked all of it. It needs no right to write to it.
func Read(path string) (all store.Records, err error) {
	defer func() { err = explain(err, path) }()
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file")
	case info.Size() == 0:
		return nil, errors.New("it is empty")
	}
	f, err := openFile(path, true)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.close() }() // nothing was written
	err = f.view(func(tx *bbolt.Tx) (err error) {
		if now, err := f.handle.Stat(); err != nil || tx.Size() > now.Size() {
			return cmp.Or(err, errors.New("it is cut short"))
		}
		pages, err := walkPages(tx, f.handle)
		if err != nil {
			return err
		}
		all, err = readAll(tx)
		if err != nil {
			return err
		}
		return pages.checkRest()
	})
	return all, err
}

// Exists reports whether dir has the file, or may have.
func Exists(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, fileName))
	return !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
}

// SetAside renames the file in dir, so that a new one can be made, and returns its new path.
func SetAside(dir string) (string, error) {
	path := filepath.Join(dir, fileName)
	aside := path + ".damaged-" + time.Now().UTC().Format("20060102-150405")
	return aside, os.Rename(path, aside)
}
