// Package cheader evaluates the integer macros and constants of C and C++ headers.
//
// It knows nothing of Snake. It follows the compiler as far as the files
// themselves allow. If a value depends on anything else, such as a missing file
// or a compiler's predefined macros, it returns an error with a file and line.
package cheader

import (
	"fmt"
	"path/filepath"
)

// Defines holds the macros and constants that are defined at the end of some headers.
type Defines struct {
	*budget
	macros    map[string]macro
	constants constants
	firstUse  map[string]*origin // where each identifier first appears outside a directive

	// local is true for a name that is undefined unless it is in macros. Any other name
	// may be predefined by the compiler, so a condition that tests it is unknown.
	local map[string]bool

	// Unread describes the first #include that could not be read, or is "".
	// System headers do not count.
	Unread string
}

type macro struct {
	position
	body []token
	err  error // why the macro cannot be evaluated, or nil
}

type position struct {
	file string
	line int
}

func (p position) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

// Read reads the headers at paths as if a C file included them in that order.
func Read(paths ...string) (*Defines, error) {
	l := loader{budget: &budget{}, files: map[string]*file{}, folders: map[string]map[string][]string{}}
	for _, path := range paths {
		l.roots = append(l.roots, filepath.Dir(path))
	}
	var headers []*file
	for _, path := range paths {
		switch f := l.load(path); {
		case f.err != nil:
			return nil, f.err
		case l.exhausted():
			return nil, fmt.Errorf("%s: %w", path, errTooMuch)
		default:
			headers = append(headers, f)
		}
	}
	return preprocess(l.budget, headers...)
}

// Place finds the first of names that the headers define or use, and returns
// its file and line. If they mention none, it returns "".
func (d *Defines) Place(names ...string) string {
	for _, name := range names {
		if m, ok := d.macros[name]; ok {
			return m.String()
		}
		if c, ok := d.constants[name]; ok {
			return c.at.String()
		}
		if at, ok := d.firstUse[name]; ok {
			return at.String()
		}
	}
	return ""
}

// Int returns the value of the macro or constant called name, which must have a Place.
func (d *Defines) Int(name string) (int32, error) {
	value, err := d.evaluate([]token{{text: name}}, false)
	if err != nil {
		return 0, fmt.Errorf("%s: cannot work out %s: %w", d.Place(name), name, err)
	}
	return value, nil
}
