package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"go.etcd.io/bbolt"

	"netsnake/wire"
)

// reopenIfChanged opens the file again if another program has touched it. The lock stops no
// cp, mv or rm, and bbolt would go on writing to a file that has no name, or by a stale free list.
func (s *Store) reopenIfChanged() error {
	now, err := os.Stat(s.path)
	unchanged := err == nil && os.SameFile(now, s.seen) && now.Size() == s.seen.Size() && now.ModTime().Equal(s.seen.ModTime())
	switch {
	case s.closed:
		return fs.ErrClosed
	case unchanged && s.file != nil:
		return nil
	case unchanged && s.fault != nil: // each new try would leave a mapping behind
		return s.fault
	}
	_ = s.closeFile() // all that was reported has been synced
	s.fault = nil
	if err = s.open(); err == nil {
		s.Reopened()
	} else if errors.Is(err, errFault) {
		s.fault = err
	}
	return err
}

// save writes the tables, and makes sure that a restart would find them.
func (s *Store) save(tables []wire.Scores) error {
	err := write(s.file, tables)
	if err == nil {
		err = s.file.view(func(tx *bbolt.Tx) error { // the file may have been cut in mid-write
			if !checksumHolds(tx.Bucket(bucketName)) {
				return errors.New("it does not read back")
			}
			return nil
		})
	}
	now, statErr := os.Stat(s.path)
	if statErr == nil && os.SameFile(now, s.seen) {
		s.seen = now
	} else if err == nil {
		err = errors.New("it has been removed or replaced")
	}
	if s.file.faulty {
		_ = s.closeFile() // the fault is the error to report
	}
	if err != nil {
		return fmt.Errorf("write %s: %w", s.path, err)
	}
	return nil
}

func (s *Store) closeFile() error {
	f := s.file
	if s.file = nil; f == nil {
		return nil
	}
	return f.close()
}
