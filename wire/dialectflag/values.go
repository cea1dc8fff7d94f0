package dialectflag

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"netsnake/wire"
)

// A sideValue is the [pflag.Value] of --rows or --cols. It is 0 until the flag is set.
type sideValue struct{ n *int }

func (s *sideValue) String() string { return strconv.Itoa(*s.n) }
func (s *sideValue) Type() string   { return "int" }

func (s *sideValue) Set(text string) error {
	n, _ := strconv.Atoi(text) // a syntax error gives 0, which checkSide rejects
	*s.n = n
	return checkSide(n)
}

func checkSide(n int) error {
	if n < wire.MinSide || n > wire.MaxSide {
		return fmt.Errorf("must be a number from %d to %d", wire.MinSide, wire.MaxSide)
	}
	return nil
}

func parseKeySets(texts []string) ([]wire.KeySet, error) {
	var d wire.Dialect
	for _, text := range texts {
		set, err := parseKeySet(text)
		if err != nil {
			return nil, fmt.Errorf("--keys %q: %w", text, err)
		}
		for direction, code := range set {
			if earlier, ok := d.Direction(code); ok && earlier != direction {
				return nil, fmt.Errorf("--keys %q: an earlier --keys gives key code %d to another direction", text, code)
			}
		}
		d.Keys = append(d.Keys, set)
	}
	return d.Keys, nil
}

func parseKeySet(text string) (wire.KeySet, error) {
	var set wire.KeySet
	fields := strings.Split(text, ",")
	if len(fields) != len(set) {
		return set, fmt.Errorf("want %d keys, as UP,LEFT,DOWN,RIGHT", len(set))
	}
	for i, field := range fields {
		field = cmp.Or(strings.TrimSpace(field), field)
		if code, err := strconv.ParseInt(field, 10, 32); err == nil {
			set[i] = int32(code)
		} else if r, size := utf8.DecodeRuneInString(field); size == len(field) && r != utf8.RuneError {
			set[i] = r
		} else {
			return set, fmt.Errorf("%q is neither a 32-bit decimal number nor a single character", field)
		}
	}
	return set, checkKeySet(set)
}

// checkKeySet returns an error if set is not a valid key set.
func checkKeySet(set wire.KeySet) error {
	d := wire.DefaultDialect()
	d.Keys = []wire.KeySet{set}
	return d.Validate()
}

// parseCells applies the values of --cells to d, which must be valid on entry.
func parseCells(d *wire.Dialect, texts []string) error {
	if len(texts) == 0 {
		return nil
	}
	hasHead := false
	for field := range strings.SplitSeq(strings.Join(texts, ","), ",") {
		name, number, _ := strings.Cut(strings.TrimSpace(field), "=")
		value, err := strconv.ParseInt(number, 10, 32)
		switch {
		case err == nil && name == "snake":
			d.Snake = int32(value)
		case err == nil && name == "head":
			d.Head, hasHead = int32(value), true
		case err == nil && name == "wall":
			d.Wall, d.Walled = int32(value), true
		default:
			return fmt.Errorf("--cells %q: want snake=N, head=N or wall=N, with a 32-bit decimal number", field)
		}
	}
	// A C client that knows one snake value could not draw a head of another.
	if !hasHead {
		d.Head = d.Snake
	}
	if err := d.Validate(); err != nil {
		return fmt.Errorf("--cells %w", err)
	}
	return nil
}
