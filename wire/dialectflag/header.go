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

// A statement is what the user has said of a dialect. Zero values are unsaid.
type statement struct {
	rows, cols int
	keys       []wire.KeySet
	warnings   []string
}

// fillFrom takes what the flags left unsaid from C headers. It never looks at
// a define that a flag overrides, so a flag is the way round any bad one.
func (s *statement) fillFrom(paths []string) error {
	defines, err := cheader.Read(paths...)
	if err != nil {
		return useInstead(err, allFlags)
	}
	files := strings.Join(paths, ", ")
	size, keys := group{defines, defines.Place(sizeNames...)}, group{defines, defines.Place(keyNames...)}
	if size.place == "" && keys.place == "" {
		return useInstead(fmt.Errorf("%s: no #define for any of %s", files, strings.Join(slices.Concat(sizeNames, keyNames), ", ")), allFlags)
	}
	warn := func(what, flags string) {
		s.warnings = append(s.warnings, fmt.Sprintf("%s: no %s here (add the --header that has them, or use %s)", files, what, flags))
	}

	switch {
	case s.rows != 0 && s.cols != 0:
	case size.place == "":
		warn("ROW and COL", "--rows and --cols")
	default:
		if err := size.fillSide(&s.rows, "ROW"); err != nil {
			return useInstead(err, "--rows")
		}
		if err := size.fillSide(&s.cols, "COL"); err != nil {
			return useInstead(err, "--cols")
		}
	}

	switch {
	case s.keys != nil:
	case keys.place == "":
		warn("key codes", keysFlag)
	default:
		set, err := keys.keySet()
		if err != nil {
			return useInstead(err, keysFlag)
		}
		s.keys = []wire.KeySet{set}
	}
	return nil
}

func useInstead(err error, flags string) error {
	return fmt.Errorf("%w (use %s instead)", err, flags)
}

// A group is defines that belong together: headers that hold one must hold all.
type group struct {
	defines *cheader.Defines
	place   string // of the first that the headers mention
}

func (g group) value(name string) (int32, error) {
	if g.defines.Place(name) == "" {
		return 0, fmt.Errorf("%s: this needs a #define for %s to go with it", g.place, name)
	}
	return g.defines.Int(name)
}

func (g group) fillSide(n *int, name string) error {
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

func (g group) keySet() (set wire.KeySet, err error) {
	for i, name := range keyNames {
		if set[i], err = g.value(name); err != nil {
			return set, err
		}
	}
	if err := checkKeySet(set); err != nil {
		return set, fmt.Errorf("%s: among the four keys, %w", g.place, err)
	}
	return set, nil
}
