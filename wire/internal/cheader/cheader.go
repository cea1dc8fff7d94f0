// Package cheader works out the integer #defines of C headers, as people save
// them.
//
// It knows nothing of Snake. It follows the C preprocessor as far as the files
// themselves allow. Where a value depends on anything else, such as a missing
// file or a compiler's own macros, it gives an error with a file and line.
package cheader

import "fmt"

// Defines holds the macros that stand at the end of some headers.
type Defines struct {
	macros   map[string]macro
	mentions map[string]place // where code first uses each name

	// own holds the names that only the headers can define. Whether any other
	// name is defined is up to the compiler.
	own map[string]bool
}

type macro struct {
	place
	body  []token
	doubt error // why the body cannot be trusted, or nil
}

type place struct {
	file string
	line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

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
		if at, ok := d.mentions[name]; ok {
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
