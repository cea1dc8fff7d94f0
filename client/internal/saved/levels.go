package saved

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"netsnake/game/i18n"
	"netsnake/game/level"
)

// maxLevelFiles bounds the time that reading a folder takes.
const maxLevelFiles = 200

// A LevelFolder is the path of a folder of levels, which need not exist.
type LevelFolder string

// A LevelListing is what a folder holds.
type LevelListing struct {
	Path  string
	Files []LevelFile // in the order of their names
	Err   error       // why some or all are missing
}

// A LevelFile has either a level or a fault.
type LevelFile struct {
	Name  string
	Level *level.Level
	Err   error
}

// Read reads the files whose names end in .nsnake, or in the .txt that Notepad adds.
func (f LevelFolder) Read() LevelListing {
	entries, err := os.ReadDir(string(f))
	listing := LevelListing{Path: string(f)}
	if !errors.Is(err, fs.ErrNotExist) {
		listing.Err = err
	}
	for _, entry := range entries {
		name := entry.Name()
		if ext := strings.ToLower(filepath.Ext(name)); ext != ".nsnake" && ext != ".txt" || name[0] == '.' {
			continue
		}
		if len(listing.Files) == maxLevelFiles {
			listing.Err = i18n.Errorf("only the first %d files are listed", maxLevelFiles)
			break
		}
		l, err := level.ReadFile(filepath.Join(string(f), name))
		if fault, ok := errors.AsType[*level.Error](err); ok {
			fault.File = name
		}
		listing.Files = append(listing.Files, LevelFile{name, l, err})
	}
	return listing
}

// Open is level.Open, and then looks in the folder for a level or a file of that name, in any letter case.
func (f LevelFolder) Open(fileOrName string) (*level.Level, error) {
	l, err := level.Open(fileOrName)
	if !errors.Is(err, level.ErrNotFound) {
		return l, err
	}
	named := func(name string) bool { return strings.EqualFold(norm.NFC.String(name), norm.NFC.String(fileOrName)) }
	for _, file := range f.Read().Files {
		if named(file.Name) || named(strings.TrimSuffix(file.Name, filepath.Ext(file.Name))) || file.Level != nil && named(file.Level.Name) {
			return level.ReadFile(filepath.Join(string(f), file.Name)) // so that a fault has the whole path
		}
	}
	return nil, err
}
