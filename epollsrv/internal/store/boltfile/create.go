package boltfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"go.etcd.io/bbolt"

	"netsnake/epollsrv/internal/store"
)

const draftPrefix = fileName + ".new"

// draftName matches the files that publish makes.
var draftName = regexp.MustCompile(`^` + regexp.QuoteMeta(draftPrefix) + `\d+$`)

// Create makes a file with some records, and its folder if need be. It replaces no file.
func Create(path string, all store.Records) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return publish(path, func(draft *os.File) error {
		f, err := openFile(draft.Name(), false)
		if err != nil {
			return err
		}
		return errors.Join(f.update(func(tx *bbolt.Tx) error { return writeAll(tx, all) }), f.close())
	})
}

// migrate gives an older file today's layout and version, in one transaction, so that a crash leaves it whole.
// Package store brings the records themselves up to date.
func migrate(f *file, path string) error {
	var version uint32
	err := f.view(func(tx *bbolt.Tx) (err error) {
		version, err = versionOf(tx)
		return err
	})
	if err != nil || version == store.Format {
		return err
	}
	all, err := f.dump()
	if err != nil {
		return err
	}
	if err := keepCopy(path, fmt.Sprintf("%s.format-%d", path, version)); err != nil {
		return err
	}
	return f.update(func(tx *bbolt.Tx) error { return writeAll(tx, all) })
}

// keepCopy numbers the copy if another file has its name.
func keepCopy(path, name string) error {
	text, err := os.ReadFile(path)
	for n, to := 2, name; err == nil; n, to = n+1, fmt.Sprint(name, ".", n) {
		if _, err := os.Lstat(to); err != nil {
			return publish(to, func(draft *os.File) error {
				_, err := draft.Write(text)
				return errors.Join(err, draft.Sync())
			})
		}
		if there, _ := os.ReadFile(to); bytes.Equal(there, text) {
			break
		}
	}
	return err
}

// publish gives a new file its name only once fill has written and synced it, so that a crash or a full
// disk cannot leave one that passes for damaged. If the name is taken, the error is fs.ErrExist.
func publish(path string, fill func(draft *os.File) error) error {
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer folder.Close()
	draft, err := os.CreateTemp(folder.Name(), draftPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	inheritOwner(draft, folder)
	if err := errors.Join(fill(draft), draft.Close()); err != nil {
		return err
	}

	// Unlike a rename, a link never replaces a file. But some file systems have no links.
	err = os.Link(draft.Name(), path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return err
	}
	return folder.Sync()
}

// removeDrafts clears up after a server that was killed in publish. A draft that stays does no harm.
func removeDrafts(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if draftName.MatchString(entry.Name()) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
