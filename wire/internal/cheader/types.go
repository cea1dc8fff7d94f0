package cheader

import (
	"fmt"
	"math"
)

// limits are the values that a type holds under every compiler.
type limits struct{ min, max int32 }

var (
	intLimits      = limits{math.MinInt32, math.MaxInt32}
	unsignedLimits = limits{0, math.MaxInt32}
)

// integerTypes has the words that may come before a constant's name. Any other, even a typedef, is refused.
var integerTypes = map[string]limits{
	"const": intLimits, "constexpr": intLimits, "static": intLimits, "extern": intLimits, "inline": intLimits,
	"int": intLimits, "long": intLimits, "signed": intLimits, "auto": intLimits, "int32_t": intLimits, "int64_t": intLimits,
	"unsigned": unsignedLimits, "size_t": unsignedLimits, "uint32_t": unsignedLimits, "uint64_t": unsignedLimits,
	"UINT": unsignedLimits, "DWORD": unsignedLimits, "INT": intLimits, "LONG": intLimits,
	"short": {math.MinInt16, math.MaxInt16}, "int16_t": {math.MinInt16, math.MaxInt16}, "SHORT": {math.MinInt16, math.MaxInt16},
	"uint16_t": {0, math.MaxUint16}, "wchar_t": {0, math.MaxUint16}, "WORD": {0, math.MaxUint16},
	"char": {0, math.MaxInt8}, "int8_t": {math.MinInt8, math.MaxInt8}, "uint8_t": {0, math.MaxUint8}, "BYTE": {0, math.MaxUint8},
	"CHAR": {0, math.MaxInt8}, "TCHAR": {0, math.MaxInt8}, "UCHAR": {0, math.MaxUint8}, "WPARAM": unsignedLimits,
}

// limitsOf returns what all the words of a type allow.
func limitsOf(words code) (limits, error) {
	all := intLimits
	for i, w := range words {
		if one, found := integerTypes[w.text]; found {
			all = limits{max(all.min, one.min), min(all.max, one.max)}
		} else if w.text != "::" && words.text(i+1) != "::" { // as in std::size_t, or Game::ROW
			return limits{}, fmt.Errorf("%s is not known as an integer type", quote(w.text))
		}
	}
	if words.has("unsigned") && all.max < math.MaxInt32 {
		all.max = 2*all.max + 1
	}
	return all, nil
}
