package boltfile

import (
	"errors"
	"io/fs"
	"os"
	"runtime/debug"

	"netsnake/epollsrv/internal/store"

	"go.etcd.io/bbolt"
)

var errFault = errors.New("a page cannot be read")

// A file is an open bbolt database that outlasts a fault. bbolt answers a damaged page with a
// panic, or by reading outside the memory that it has mapped, and may leave its mutexes locked.
type file struct {
	db     *bbolt.DB
	handle *os.File // bbolt's own
	faulty bool     // any further call to db could block for ever
}

func openFile(path string, readOnly bool) (*file, error) {
	f := new(file)
	options := &bbolt.Options{ReadOnly: readOnly, Timeout: lockWait, PreLoadFreelist: true}
	options.OpenFile = func(name string, flag int, mode fs.FileMode) (_ *os.File, err error) {
		f.handle, err = os.OpenFile(name, flag&^os.O_CREATE, mode) // only Create may make one
		return f.handle, err
	}
	err := f.recoverPanic(func() (err error) {
		f.db, err = bbolt.Open(path, 0, options)
		return err
	})
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

func (f *file) view(use func(*bbolt.Tx) error) error {
	return f.recoverPanic(func() error { return f.db.View(use) })
}

// update commits twice. bbolt takes damage to the newer of its first two pages for a commit that
// was cut off, and goes back to the older. After an empty commit, both lead to the change.
func (f *file) update(change func(*bbolt.Tx) error) error {
	return f.recoverPanic(func() error {
		if err := f.db.Update(change); err != nil {
			return err
		}
		return f.db.Update(func(*bbolt.Tx) error { return nil })
	})
}

// dump returns all the records.
func (f *file) dump() (all store.Records, err error) {
	err = f.view(func(tx *bbolt.Tx) error {
		if _, err := walkPages(tx, f.handle); err != nil {
			return err
		}
		all, err = readAll(tx)
		return err
	})
	return all, err
}

// usable is false after a fault, and after bbolt has failed to map a file that has grown.
func (f *file) usable() bool { return !f.faulty && f.view(func(*bbolt.Tx) error { return nil }) == nil }

func (f *file) recoverPanic(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			f.faulty, err = true, errFault
		}
	}()
	return use()
}

// close frees the lock. After a fault, the file stays mapped.
func (f *file) close() error {
	switch {
	case f.faulty:
		unlock(f.handle)
		return f.handle.Close()
	case f.db != nil:
		return f.db.Close()
	}
	return nil
}
