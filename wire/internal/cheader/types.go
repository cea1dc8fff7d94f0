package cheader

import (
	"fmt"
	"math"
	"strings"
)

// A cType is what matters about the type of a constant. The zero cType is not an integer type.
type cType struct {
	min, max int32 // what it holds under every compiler
	isConst  bool
}

var (
	intType      = cType{min: math.MinInt32, max: math.MaxInt32}
	unsignedType = cType{max: math.MaxInt32}
)

// types maps a word to what it allows. A type of several words holds what they all allow.
type types map[string]cType

func builtInTypes() types {
	all := types{}
	for names, t := range map[string]cType{
		"int long signed auto int32_t int64_t ptrdiff_t INT LONG":   intType,
		"static extern inline typedef enum":                         intType,
		"const constexpr":                                           {intType.min, intType.max, true},
		"unsigned size_t uint32_t uint64_t UINT ULONG DWORD WPARAM": unsignedType,
		"short int16_t SHORT":                                       {min: math.MinInt16, max: math.MaxInt16},
		"uint16_t wchar_t char16_t WORD USHORT WCHAR":               {max: math.MaxUint16},
		"uint8_t BYTE UCHAR":                                        {max: math.MaxUint8},
		"int8_t":                                                    {min: math.MinInt8, max: math.MaxInt8},
		"char CHAR TCHAR":                                           {max: math.MaxInt8},
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = t
		}
	}
	return all
}

// define names a type. A name that is given to two types is known as neither.
func (known types) define(name string, t cType) {
	if old, found := known[name]; found && old != t {
		t = cType{}
	}
	known[name] = t
}

// of returns the type that the words before a declaration's first name give.
func (known types) of(words code) (cType, error) {
	t := intType
	for i, w := range words {
		switch part := known[w.text]; {
		case w.text == "::" || words.text(i+1) == "::" && part.max == 0: // as in std::size_t
		case part.max == 0:
			return cType{}, fmt.Errorf("%s is not known as an integer type", quote(w.text))
		default:
			t = cType{max(t.min, part.min), min(t.max, part.max), t.isConst || part.isConst}
		}
	}
	if words.has("unsigned") && t.max < math.MaxInt32 {
		t.max = 2*t.max + 1
	}
	return t, nil
}
