package main

import (
	"regexp"

	"github.com/spf13/pflag"
)

var leadingZeros = regexp.MustCompile(`^([+-]?)0[0_]*(\d)`)

// A decimalValue is an integer flag on which a leading zero does not mean octal, as it does to pflag.
type decimalValue struct{ pflag.Value }

func (v decimalValue) Set(text string) error {
	return v.Value.Set(leadingZeros.ReplaceAllString(text, "$1$2"))
}

// readAsDecimal makes a decimalValue of each integer flag in set.
func readAsDecimal(set *pflag.FlagSet) {
	set.VisitAll(func(f *pflag.Flag) {
		if kind := f.Value.Type(); kind == "int" || kind == "uint64" {
			f.Value = decimalValue{f.Value}
		}
	})
}
