package replay

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"netsnake/client/internal/saved"
	"netsnake/game/i18n"
)

// A File is the path of one recording.
type File string

// Load reads the file. Its error does not repeat the path.
func (f File) Load() (r Recording, err error) {
	err = f.read(func(file io.Reader, size int64) (err error) {
		r, err = Decode(file, size)
		return err
	})
	return r, err
}

// info reads no further than the Info.
func (f File) info() (info Info, err error) {
	err = f.read(func(file io.Reader, size int64) error {
		d, err := newDecoder(file, size)
		info = d.info
		return err
	})
	return info, err
}

func (f File) read(decode func(file io.Reader, size int64) error) error {
	stat, err := os.Stat(string(f))
	if err != nil {
		return saved.WithoutPath(err)
	}
	if !stat.Mode().IsRegular() { // opening a pipe would wait for ever
		return errors.New("it is not a regular file")
	}
	file, err := os.Open(string(f))
	if err != nil {
		return saved.WithoutPath(err)
	}
	defer file.Close()
	stat, err = file.Stat()
	if err != nil { // another client may just have replaced it
		return saved.WithoutPath(err)
	}
	return decode(file, stat.Size())
}

// CheckWritable finds out whether Save is likely to work, before a game is played for nothing.
// It refuses to have anything replaced but a replay or an empty file.
func (f File) CheckWritable() error {
	err := f.read(func(file io.Reader, size int64) error {
		start := make([]byte, len(magic))
		_, _ = io.ReadFull(file, start)
		if size > 0 && string(start) != magic {
			return errors.New("it exists, and is not a replay")
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(string(f)), filepath.Base(string(f)))
	if err != nil {
		return saved.WithoutPath(err)
	}
	temp.Close()
	return saved.WithoutPath(os.Remove(temp.Name()))
}

// Save replaces the file in one step.
func (f File) Save(r Recording) error {
	if err := saved.Replace(string(f), r.Encode()); err != nil {
		return f.cannotSave(err)
	}
	return nil
}

func (f File) cannotSave(err error) error {
	return i18n.Errorf("cannot save the replay %s: %w", f, saved.WithoutPath(err))
}
