package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"netsnake/wire"
)

const (
	fileName = "scores.db"

	// lockWait lets a server that has just been killed let go of the file.
	lockWait = 500 * time.Millisecond
)

// Open opens and locks the leaderboard in dir, and makes both if need be. It
// writes nothing to a file that is damaged, locked or from a newer version.
func Open(dir string) (*Store, error) {
	path := filepath.Join(dir, fileName)
	if _, err := os.Lstat(path); err != nil {
		if err := create(path); err != nil {
			return nil, fmt.Errorf("cannot make %s: %w", path, err)
		}
	}
	s := &Store{now: time.Now}
	err := recoverPanic(func() error { return s.load(path) })
	_, isErrno := errors.AsType[syscall.Errno](err)
	switch {
	case err == nil:
		return s, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%s is locked by another program (give each server its own --data)", path)
	case errors.Is(err, errNewer):
		return nil, fmt.Errorf("%s %w (upgrade, or give another --data)", path, err)
	case isErrno:
		return nil, fmt.Errorf("cannot use the leaderboard in %s: %w", dir, err)
	}
	return nil, fmt.Errorf("%s is damaged: %w (restore a copy, or move it away to start afresh)", path, err)
}

func (s *Store) load(path string) error {
	if err := inspect(path); err != nil {
		return err
	}
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{Timeout: lockWait})
	if err != nil {
		return err
	}
	var all []wire.Scores // read anew, since another server may have had the lock in between
	err = db.View(func(tx *bbolt.Tx) (err error) {
		all, err = read(tx)
		return err
	})
	if err != nil {
		return errors.Join(err, db.Close())
	}
	s.db = db
	s.tables.Store(&all)
	return nil
}

// inspect reads all of the file, without the right to write to it.
func inspect(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a plain file")
	case info.Size() == 0:
		return errors.New("it is empty")
	}
	db, err := bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true, Timeout: lockWait, PreLoadFreelist: true})
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }() // nothing was written
	return db.View(func(tx *bbolt.Tx) error {
		if tx.Size() > info.Size() {
			return errors.New("it is cut short")
		}
		if _, err := read(tx); err != nil {
			return err
		}
		file, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return checkPages(tx, file)
	})
}

// create gives the file its name only once it is whole, so that a crash or a full
// disk cannot leave one that passes for damaged.
func create(path string) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, fileName+".new")
	if err != nil {
		return err
	}
	draft.Close()
	defer func() { _ = os.Remove(draft.Name()) }()
	db, err := bbolt.Open(draft.Name(), 0o600, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(write(db, []wire.Scores{}), db.Close()); err != nil {
		return err
	}

	// Unlike a rename, a link never replaces a file that another server has just made.
	if err = os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		if err := os.Rename(draft.Name(), path); err != nil { // some file systems have no links
			return err
		}
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}
