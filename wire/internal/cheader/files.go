package cheader

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

const (
	// maxFiles is the number of files beyond which #include is no longer followed.
	maxFiles = 32

	// maxFileSize is far above the size of any hand-written header. It stops
	// the read when the path names something else, such as a device.
	maxFileSize = 1 << 20
)

// files maps the absolute path of each loaded header to its lines.
type files map[string][]line

// load adds the header at path. It also adds the files that it includes, and
// skips those that cannot be read: the macros wanted may not depend on them.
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
		included := l.includePath()
		if included == "" || len(f) >= maxFiles {
			continue
		}
		if info, err := os.Stat(included); err == nil && info.Mode().IsRegular() {
			_ = f.load(included)
		}
	}
	return nil
}

func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: over 1 MiB, too big for a header", path)
	}
	return data, err
}

// includePath returns the path that an #include "FILE" names, or else "".
func (l line) includePath() string {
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
