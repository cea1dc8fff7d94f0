// Package dialectflag defines the command-line flags for a [wire.Dialect], so
// that servers, clients and bots take the same flags and read the same C headers.
//
// It knows nothing of what a program does with the dialect. Later versions may add
// flags, and fields to [Choice].
package dialectflag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"netsnake/wire"
)

// Flags holds the dialect flags of one command line. It comes from [AddClient] or [AddServer].
type Flags struct {
	set        *pflag.FlagSet
	rows, cols int
	keys       []string
	cells      []string
	transpose  bool
	headers    []string
}

// AddClient adds --rows, --cols, --keys, --transpose and --header to set.
func AddClient(set *pflag.FlagSet) *Flags {
	f := &Flags{set: set}
	d := wire.DefaultDialect()
	sides := fmt.Sprintf("%d to %d", wire.MinSide, wire.MaxSide)
	set.Var(&sideValue{&f.rows}, "rows", fmt.Sprintf("the map has `N` rows: C's ROW, %s (a server's default: %d)", sides, d.Rows))
	set.Var(&sideValue{&f.cols}, "cols", fmt.Sprintf("the map has `N` columns: C's COL, %s (a server's default: %d)", sides, d.Cols))
	set.StringArrayVar(&f.keys, "keys", nil, "key codes for `UP,LEFT,DOWN,RIGHT`, as decimal numbers or single characters")
	set.BoolVar(&f.transpose, "transpose", false, "the map's first index runs across the screen, not down it")
	set.StringArrayVar(&f.headers, "header", nil, "read ROW, COL and the key codes from the C header `FILE`; repeatable")
	return f
}

// AddServer adds the flags of [AddClient], and --cells, to set.
func AddServer(set *pflag.FlagSet) *Flags {
	f := AddClient(set)
	set.StringArrayVar(&f.cells, "cells", nil,
		"cell `VALUES`, as snake=1,head=1,wall=N; head follows snake, and wall turns the outer ring into wall")
	return f
}

// A Choice is a dialect, and records which parts of it the user set. A client
// infers the other parts from the server's frames.
type Choice struct {
	Dialect                        wire.Dialect // with defaults for what the user did not set
	HasRows, HasCols, HasTranspose bool

	// Warnings name the settings that the headers lack, and that therefore have
	// their defaults. Show them to the user.
	Warnings []string
}

// Resolve builds the dialect from the flags and the headers; flags take
// precedence. Call it after the flag set has been parsed. The dialect is valid,
// and the user's key sets come before the default ones.
func (f *Flags) Resolve() (Choice, error) {
	keys, err := parseKeySets(f.keys)
	if err != nil {
		return Choice{}, err
	}
	given := settings{rows: f.rows, cols: f.cols, keys: keys}
	if len(f.headers) > 0 {
		if err := given.fillFromHeaders(f.headers); err != nil {
			return Choice{}, err
		}
	}

	d := wire.DefaultDialect()
	d.Rows, d.Cols = cmp.Or(given.rows, d.Rows), cmp.Or(given.cols, d.Cols)
	d.Keys = slices.Concat(given.keys, slices.DeleteFunc(d.Keys, func(s wire.KeySet) bool { return slices.Contains(given.keys, s) }))
	d.Transpose = f.transpose
	if err := parseCells(&d, f.cells); err != nil {
		return Choice{}, err
	}
	return Choice{
		Dialect:      d,
		HasRows:      given.rows != 0,
		HasCols:      given.cols != 0,
		HasTranspose: f.set.Changed("transpose"),
		Warnings:     given.warnings,
	}, nil
}

// Format returns the server flags that give dialect d. It leaves out the key
// sets that every server accepts.
func Format(d wire.Dialect) string {
	var flags strings.Builder
	fmt.Fprintf(&flags, "--rows %d --cols %d --cells snake=%d,head=%d", d.Rows, d.Cols, d.Snake, d.Head)
	if d.Walled {
		fmt.Fprintf(&flags, ",wall=%d", d.Wall)
	}
	if d.Transpose {
		flags.WriteString(" --transpose")
	}
	for _, s := range d.Keys {
		if !slices.Contains(wire.DefaultDialect().Keys, s) {
			fmt.Fprintf(&flags, " --keys %d,%d,%d,%d", s[0], s[1], s[2], s[3])
		}
	}
	return flags.String()
}
