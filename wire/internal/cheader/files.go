package cheader

import (
	"os"
	"path/filepath"
	"strings"
)

// maxFiles is the number of files beyond which #include is no longer followed.
const maxFiles = 32

// files holds the lines of some headers and of what they include, by absolute path.
type files map[string][]line

// load adds the header at path. It also adds the files that it includes, where
// they can be read: a header may well include some that are of no concern here.
func (f files) load(path string) error {
	key := absolute(path)
	if _, loaded := f[key]; loaded {
		return nil
	}
	data, err := readFile(path)
	if err != nil {
		return err
	}
	lines, err := scan(path, data)
	if err != nil {
		return err
	}
	f[key] = lines
	for _, l := range lines {
		included := l.included()
		if included == "" || len(f) >= maxFiles {
			continue
		}
		if info, err := os.Stat(included); err == nil && info.Mode().IsRegular() {
			_ = f.load(included)
		}
	}
	return nil
}

// included returns the path that an #include "FILE" names, or else "".
func (l line) included() string {
	directive, args := l.directive()
	if directive != "include" || len(args) == 0 || !strings.HasPrefix(args[0].text, `"`) {
		return ""
	}
	name := strings.ReplaceAll(strings.Trim(args[0].text, `"`), `\`, "/")
	return filepath.Join(filepath.Dir(l.file), name)
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
