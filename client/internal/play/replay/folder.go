package replay

import (
	"cmp"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// Last names the latest game that the player played.
	Last = "last"

	// Watched names the latest in which the player only looked on.
	Watched = "watched"

	// DailyBest starts the names of the best runs of the latest daily challenge.
	DailyBest = bestPrefix + "of-the-day"

	bestPrefix = "best-"
	extension  = ".replay"

	// The recordings of personal bests stay within both of these. The oldest go first.
	// There is room for one of each best score that the state file can hold.
	maxBests, maxBestsSize = 1000, 256 << 20

	// maxListed bounds the work of listing a folder to which the player has added files.
	maxListed = 2000
)

// A Store keeps recordings under names. Folder is one.
type Store interface {
	Save(name string, r Recording) error
	Load(name string) (Recording, error)

	// List returns the last game first, and then the others from the newest to the oldest.
	List() ([]Listed, error)
}

// Listed is one recording in a Store.
type Listed struct {
	Info
	Name string
	Err  error // why it cannot be read, if it cannot
}

// Best returns the name for a personal best in the kind of game that some words describe.
func Best(kind ...string) string { return bestPrefix + url.QueryEscape(strings.Join(kind, "-")) }

// IsBest reports whether a name is one that Best returns.
func IsBest(name string) bool { return strings.HasPrefix(name, bestPrefix) }

// A Folder is the path of a directory of recordings, which several clients may share.
type Folder string

func (f Folder) file(name string) File { return File(filepath.Join(string(f), name+extension)) }

// Load reads one recording.
func (f Folder) Load(name string) (Recording, error) { return f.file(name).Load() }

// Save replaces a personal best only with a higher score, or with the same in less time. Another day's DailyBest it always replaces.
func (f Folder) Save(name string, r Recording) error {
	file := f.file(name)
	old, err := file.info()
	newDay := strings.HasPrefix(name, DailyBest) && old.Level != r.Level
	if err == nil && IsBest(name) && !newDay && cmp.Or(r.Score-old.Score, old.Seconds-r.Seconds) <= 0 {
		return nil
	}
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return file.cannotSave(err)
	}
	defer f.prune()
	return file.Save(r)
}

// prune removes nothing that the player has put there under another name. What it fails to remove, the next call tries again.
func (f Folder) prune() {
	files, _ := f.newestFirst()
	bests, size := 0, int64(0)
	for _, file := range files {
		if !IsBest(file.Name()) || !strings.HasSuffix(file.Name(), extension) {
			continue
		}
		bests, size = bests+1, size+file.Size()
		if bests > maxBests || size > maxBestsSize {
			_ = os.Remove(filepath.Join(string(f), file.Name()))
		}
	}
}

// List takes a folder that does not exist for an empty one.
func (f Folder) List() (list []Listed, err error) {
	files, err := f.newestFirst()
	for _, file := range files {
		name, isReplay := strings.CutSuffix(file.Name(), extension)
		if !isReplay || len(list) >= maxListed && name != Last {
			continue
		}
		item, place := Listed{Name: name}, len(list)
		item.Info, item.Err = f.file(name).info()
		if name == Last {
			place = 0
		}
		list = slices.Insert(list, place, item)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return list, err
}

func (f Folder) newestFirst() (files []fs.FileInfo, err error) {
	entries, err := os.ReadDir(string(f))
	for _, entry := range entries {
		if file, err := entry.Info(); err == nil {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int {
		return cmp.Or(b.ModTime().Compare(a.ModTime()), strings.Compare(a.Name(), b.Name()))
	})
	return files, err
}
