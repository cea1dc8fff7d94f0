package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"netsnake/wire"
)

const (
	fileName    = "scores.db"
	draftPrefix = fileName + ".new"

	// lockWait lets a server that has just been killed let go of the file.
	lockWait = 500 * time.Millisecond
)

// draftName matches the files that create makes.
var draftName = regexp.MustCompile(`^` + regexp.QuoteMeta(draftPrefix) + `\d+$`)

// Open opens and locks the leaderboard in dir, and makes both if need be. It
// writes nothing to a file that is damaged, locked or from a newer version.
func Open(dir string) (*Store, error) {
	s := &Store{path: filepath.Join(dir, fileName), now: time.Now, Reopened: func() {}}
	s.tables.Store(&[]wire.Scores{})
	if err := s.open(); err != nil {
		return nil, err
	}
	removeDrafts(dir)
	return s, nil
}

// open takes the tables from the file. If there is none, it makes one with the tables that s has.
func (s *Store) open() error {
	if _, err := os.Lstat(s.path); err != nil {
		if err := create(s.path, s.Tables()); err != nil {
			return fmt.Errorf("cannot make %s: %w", s.path, err)
		}
	}
	return explain(s.load(), s.path)
}

// explain adds the file's name to an error of load, and what to do about it.
func explain(err error, path string) error {
	_, isErrno := errors.AsType[syscall.Errno](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("%s is locked by another program (give each server its own --data)", path)
	case errors.Is(err, errNewer):
		return fmt.Errorf("%s %w (upgrade, or give another --data)", path, err)
	case isErrno:
		return fmt.Errorf("cannot use the leaderboard in %s: %w", filepath.Dir(path), err)
	}
	return fmt.Errorf("%s is damaged: %w (restore a copy, or move it away to start afresh)", path, err)
}

func (s *Store) load() (err error) {
	if s.seen, err = os.Stat(s.path); err != nil {
		return err
	}
	if err := inspect(s.path, s.seen); err != nil {
		return err
	}
	f, err := openFile(s.path, false)
	if err != nil {
		return err
	}
	var all []wire.Scores // read anew, since another server may have had the lock in between
	err = f.view(func(tx *bbolt.Tx) (err error) {
		if s.seen, err = f.handle.Stat(); err == nil {
			all, err = read(tx)
		}
		return err
	})
	if err != nil {
		return errors.Join(err, f.close())
	}
	s.file = f
	s.tables.Store(&all)
	return nil
}

// inspect reads all of the file, without the right to write to it.
func inspect(path string, info fs.FileInfo) error {
	switch {
	case !info.Mode().IsRegular():
		return errors.New("it is not a plain file")
	case info.Size() == 0:
		return errors.New("it is empty")
	}
	f, err := openFile(path, true)
	if err != nil {
		return err
	}
	defer func() { _ = f.close() }() // nothing was written
	return f.view(func(tx *bbolt.Tx) error {
		if now, err := f.handle.Stat(); err != nil || tx.Size() > now.Size() {
			return cmp.Or(err, errors.New("it is cut short"))
		}
		if _, err := read(tx); err != nil {
			return err
		}
		return checkPages(tx)
	})
}

// removeDrafts clears up after a server that was killed in create. A draft that stays does no harm.
func removeDrafts(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if draftName.MatchString(entry.Name()) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// create gives the file its name only once it is whole, so that a crash or a full
// disk cannot leave one that passes for damaged.
func create(path string, tables []wire.Scores) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, draftPrefix)
	if err != nil {
		return err
	}
	draft.Close()
	defer func() { _ = os.Remove(draft.Name()) }()
	f, err := openFile(draft.Name(), false)
	if err != nil {
		return err
	}
	if err := errors.Join(write(f, tables), f.close()); err != nil {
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
