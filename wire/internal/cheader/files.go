package cheader

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxFileSize is far above the size of any hand-written header. It stops
// the read when the path names something else, such as a device.
const maxFileSize = 1 << 20

// A file is a header's lines, or why they could not be read.
type file struct {
	lines []line
	err   error
}

// A loader reads each file and folder at most once.
type loader struct {
	*budget
	roots   []string                       // the folders of the headers that the user named
	files   map[string]*file               // by absolute path
	folders map[string]map[string][]string // a folder's names, by their lower case
}

// load reads the header at path, and the files that it includes. It is no error
// if one of those cannot be read: the values wanted may not depend on it.
func (l *loader) load(path string) *file {
	key, _ := filepath.Abs(path) // without a working folder, a relative path cannot be read either
	if f := l.files[key]; f != nil {
		return f
	}
	f := &file{}
	l.files[key] = f
	data, err := readFile(path)
	l.spend(0, len(data))
	if err == nil {
		f.lines, err = scan(path, data, l.budget)
	}
	f.err = err
	for i, at := range f.lines {
		if name, _ := at.includeName(); name != "" && !l.exhausted() {
			f.lines[i].included = l.include(name, filepath.Dir(path))
		}
	}
	return f
}

// include looks for a file in dir, and then in the roots. It returns nil if there is none.
func (l *loader) include(name, dir string) *file {
	for _, dir := range slices.Compact(append([]string{dir}, l.roots...)) {
		switch paths := l.find(filepath.Join(dir, name)); {
		case len(paths) == 0:
		case len(paths) > 1:
			return &file{err: errors.New("several files differ from it only in case")}
		default:
			if info, err := os.Stat(paths[0]); err != nil || !info.Mode().IsRegular() {
				return &file{err: errors.New("it is not a plain file")}
			}
			return l.load(paths[0])
		}
	}
	return nil
}

// find returns path if that exists, or else the paths that differ from it only in
// letter case, as Windows would find them.
func (l *loader) find(path string) (paths []string) {
	if !l.spend(stepsPerPath, len(path)) {
		return nil
	}
	if _, err := os.Stat(path); err == nil {
		return []string{path}
	}
	if parent := filepath.Dir(path); parent != path {
		for _, dir := range l.find(parent) {
			for _, name := range l.list(dir)[strings.ToLower(filepath.Base(path))] {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}

func (l *loader) list(dir string) map[string][]string {
	if l.folders[dir] == nil {
		names := map[string][]string{}
		entries, _ := os.ReadDir(dir) // a folder that cannot be read has nothing for us
		l.spend(stepsPerPath+len(entries), 0)
		for _, e := range entries {
			lower := strings.ToLower(e.Name())
			names[lower] = append(names[lower], e.Name())
		}
		l.folders[dir] = names
	}
	return l.folders[dir]
}

func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(data) > maxFileSize {
		err = fmt.Errorf("%s: over 1 MiB, too big for a header", path)
	}
	return data, err
}

// includeName returns the name in an #include "FILE" or <FILE>, or else "".
func (l line) includeName() (name string, angled bool) {
	directive, args := l.directive()
	if directive != "include" || len(args) == 0 || !strings.ContainsAny(args[0].text[:1], `"<`) {
		return "", false
	}
	var text strings.Builder
	for _, t := range args {
		if t.spaceBefore {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return strings.ReplaceAll(strings.Trim(text.String(), ` "<>`), `\`, "/"), args[0].text == "<"
}
