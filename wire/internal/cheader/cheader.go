// Package cheader evaluates the integer #defines of C headers.
//
// It knows nothing of Snake. It follows the C preprocessor as far as the files
// themselves allow. If a value depends on anything else, such as a missing file
// or a compiler's predefined macros, it returns an error with a file and line.
package cheader

import "fmt"

// Defines holds the macros that are defined at the end of some headers.
type Defines struct {
	macros   map[string]macro
	firstUse map[string]position // where each identifier first appears outside a directive

	// local holds the names that the headers #define or #undef somewhere, which
	// are assumed not to be defined elsewhere. Any other name may be predefined
	// by the compiler, so a condition that tests it is unknown.
	local map[string]bool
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
	all := files{}
	for _, path := range paths {
		if err := all.load(path); err != nil {
			return nil, err
		}
	}
	return preprocess(all, paths...)
}

// Place finds the first of names that the headers define or use, and returns
// its file and line. If they mention none, it returns "".
func (d *Defines) Place(names ...string) string {
	for _, name := range names {
		if m, ok := d.macros[name]; ok {
			return m.String()
		}
		if at, ok := d.firstUse[name]; ok {
			return at.String()
		}
	}
	return ""
}

// Int returns the value of the macro called name, which must have a Place.
func (d *Defines) Int(name string) (int32, error) {
	value, err := d.evaluate([]token{{text: name}}, false)
	if err != nil {
		return 0, fmt.Errorf("%s: cannot work out %s: %w", d.Place(name), name, err)
	}
	return value, nil
}
