package dialectflag

import (
	"fmt"
	"slices"
	"strings"

	"netsnake/wire"
	"netsnake/wire/internal/cheader"
)

const (
	keysFlag = "--keys UP,LEFT,DOWN,RIGHT"
	allFlags = "--rows, --cols and --keys"
)

var (
	sizeNames = []string{"ROW", "COL"}
	keyNames  = []string{"UP_KEY", "LEFT_KEY", "DOWN_KEY", "RIGHT_KEY"} // in the order of a wire.KeySet
)

// settings holds what the user set, by flag or header. A zero value means unset.
type settings struct {
	rows, cols int
	keys       []wire.KeySet
	warnings   []string
}

// fillFromHeaders reads the unset settings from C headers. It never evaluates a
// macro that a flag overrides, so a flag can work around an unreadable macro.
func (s *settings) fillFromHeaders(paths []string) error {
	defines, err := cheader.Read(paths...)
	if err != nil {
		return suggestFlags(err, allFlags)
	}
	files := strings.Join(paths, ", ")
	size, keys := macroGroup{defines, defines.Place(sizeNames...)}, macroGroup{defines, defines.Place(keyNames...)}
	if size.position == "" && keys.position == "" {
		return suggestFlags(fmt.Errorf("%s: no #define for any of %s", files, strings.Join(slices.Concat(sizeNames, keyNames), ", ")), allFlags)
	}
	warn := func(what, flags string) {
		s.warnings = append(s.warnings, fmt.Sprintf("%s: no %s here (add the --header that has them, or use %s)", files, what, flags))
	}

	switch {
	case s.rows != 0 && s.cols != 0:
	case size.position == "":
		warn("ROW and COL", "--rows and --cols")
	default:
		if err := size.fillSide(&s.rows, "ROW"); err != nil {
			return suggestFlags(err, "--rows")
		}
		if err := size.fillSide(&s.cols, "COL"); err != nil {
			return suggestFlags(err, "--cols")
		}
	}

	switch {
	case s.keys != nil:
	case keys.position == "":
		warn("key codes", keysFlag)
	default:
		set, err := keys.keySet()
		if err != nil {
			return suggestFlags(err, keysFlag)
		}
		s.keys = []wire.KeySet{set}
	}
	return nil
}

func suggestFlags(err error, flags string) error {
	return fmt.Errorf("%w (use %s instead)", err, flags)
}

// A macroGroup is a set of macros, such as ROW and COL, that must all be
// defined if the headers mention any of them.
type macroGroup struct {
	defines  *cheader.Defines
	position string // file:line of the first one mentioned, or "" if none is
}

func (g macroGroup) value(name string) (int32, error) {
	if g.defines.Place(name) == "" {
		return 0, fmt.Errorf("%s: this needs a #define for %s to go with it", g.position, name)
	}
	return g.defines.Int(name)
}

func (g macroGroup) fillSide(n *int, name string) error {
	if *n != 0 {
		return nil
	}
	value, err := g.value(name)
	if err != nil {
		return err
	}
	*n = int(value)
	if err := checkSide(*n); err != nil {
		return fmt.Errorf("%s: %s is %d, and %w", g.defines.Place(name), name, *n, err)
	}
	return nil
}

func (g macroGroup) keySet() (set wire.KeySet, err error) {
	for i, name := range keyNames {
		if set[i], err = g.value(name); err != nil {
			return set, err
		}
	}
	if err := checkKeySet(set); err != nil {
		return set, fmt.Errorf("%s: among the four keys, %w", g.position, err)
	}
	return set, nil
}
