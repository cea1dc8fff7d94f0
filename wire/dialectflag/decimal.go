package dialectflag

import (
	"regexp"

	"github.com/spf13/pflag"
)

var leadingZeros = regexp.MustCompile(`^([+-]?)0[0_]*(\d)`)

// A decimalValue is an integer flag that drops leading zeros.
type decimalValue struct{ pflag.Value }

func (v decimalValue) Set(text string) error {
	return v.Value.Set(leadingZeros.ReplaceAllString(text, "$1$2"))
}

// ReadDecimal makes each int and uint64 flag that set has so far read 0100 as a hundred, as the
// dialect's flags do. Package pflag would read it as octal.
func ReadDecimal(set *pflag.FlagSet) {
	set.VisitAll(func(f *pflag.Flag) {
		if kind := f.Value.Type(); kind == "int" || kind == "uint64" {
			f.Value = decimalValue{f.Value}
		}
	})
}
