package dialectflag

import (
	"errors"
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

// fillFromHeaders reads the unset settings from C headers. It never asks for a
// value that a flag overrides, so a flag can work around an unreadable one.
func (s *settings) fillFromHeaders(paths []string) error {
	defines, err := cheader.Read(paths...)
	if err != nil {
		return suggestFlags(err, allFlags)
	}
	files, unread := strings.Join(paths, ", "), ""
	if defines.Unread != "" {
		unread = "; " + defines.Unread
	}
	if all := slices.Concat(sizeNames, keyNames); defines.Place(all...) == "" {
		return suggestFlags(fmt.Errorf("%s: no #define or constant for any of %s%s", files, strings.Join(all, ", "), unread), allFlags)
	}
	warn := func(what, flags string) {
		s.warnings = append(s.warnings, fmt.Sprintf("%s: no %s here%s (add the --header that has them, or use %s)", files, what, unread, flags))
	}

	r := headerReader{defines: defines}
	switch {
	case s.rows != 0 && s.cols != 0:
	case defines.Place(sizeNames...) == "":
		warn("ROW and COL", "--rows and --cols")
	default:
		r.fillSide(&s.rows, "ROW", "--rows")
		r.fillSide(&s.cols, "COL", "--cols")
	}
	switch {
	case s.keys != nil:
	case defines.Place(keyNames...) == "":
		warn("key codes", keysFlag)
	default:
		s.keys = []wire.KeySet{r.keySet()}
	}
	if len(r.problems) == 0 {
		return nil
	}
	refusal := suggestFlags(errors.New(strings.Join(r.problems, "; ")+unread), listInWords(slices.Compact(r.flags)))
	return errors.New(strings.Join(append([]string{refusal.Error()}, s.warnings...), "; "))
}

func suggestFlags(err error, flags string) error {
	return fmt.Errorf("%w (use %s instead)", err, flags)
}

// listInWords returns "A", "A and B", or "A, B and C".
func listInWords(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// A headerReader goes on after a problem, so that one refusal can name them all.
type headerReader struct {
	defines         *cheader.Defines
	problems, flags []string // each problem, and the flag that works around it
}

func (r *headerReader) refuse(flag, format string, args ...any) {
	r.problems, r.flags = append(r.problems, fmt.Sprintf(format, args...)), append(r.flags, flag)
}

func (r *headerReader) fillSide(n *int, name, flag string) {
	if *n != 0 {
		return
	}
	place := r.defines.Place(name)
	if place == "" {
		r.refuse(flag, "%s: this needs %s to go with it", r.defines.Place(sizeNames...), name)
		return
	}
	value, err := r.defines.Int(name)
	*n = int(value)
	if err != nil {
		r.refuse(flag, "%v", err)
	} else if err := checkSide(*n); err != nil {
		r.refuse(flag, "%s: %s is %d, and %v", place, name, *n, err)
	}
}

func (r *headerReader) keySet() (set wire.KeySet) {
	place, before := r.defines.Place(keyNames...), len(r.problems)
	var missing []string
	for i, name := range keyNames {
		if r.defines.Place(name) == "" {
			missing = append(missing, name)
			continue
		}
		code, err := r.defines.Int(name)
		if err != nil {
			r.refuse(keysFlag, "%v", err)
		}
		set[i] = code
	}
	if len(missing) > 0 {
		r.refuse(keysFlag, "%s: this needs %s to go with it", place, listInWords(missing))
	}
	if err := checkKeySet(set); err != nil && len(r.problems) == before {
		r.refuse(keysFlag, "%s: among the four keys, %v", place, err)
	}
	return set
}
