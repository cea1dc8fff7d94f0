package cheader

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxLiteral is longer than any int, even in binary. The patterns are slow on a long text.
const maxLiteral = 100

var (
	integerPattern   = regexp.MustCompile(`(?i)^(0x[[:xdigit:]]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$`)
	characterPattern = regexp.MustCompile(`^L?'(?:([^'\\])|\\([abfnrtv'"?\\])|\\([0-7]{1,3})|\\x([[:xdigit:]]+))'$`)
)

// parseLiteral reads a C integer or character literal.
func parseLiteral(text string) (value int64, unsigned, ok bool) {
	if len(text) > maxLiteral {
		return 0, false, false
	}
	if m := integerPattern.FindStringSubmatch(strings.ReplaceAll(text, "'", "")); m != nil && text[0] != '\'' {
		// Too many digits give the largest int64, which the caller reports as overflow.
		value, _ = strconv.ParseInt(m[1], 0, 64)
		return value, strings.ContainsAny(m[2], "uU"), true
	}
	m := characterPattern.FindStringSubmatch(text)
	if m == nil {
		return 0, false, false
	}
	switch plain, escape, octal, hex := m[1], m[2], m[3], m[4]; {
	case plain != "":
		value = int64(plain[0])
	case escape != "":
		value = int64("\a\b\f\n\r\t\v'\"?\\"[strings.Index(`abfnrtv'"?\`, escape)])
	case octal != "":
		value, _ = strconv.ParseInt(octal, 8, 64)
	default:
		value, _ = strconv.ParseInt(hex, 16, 64)
	}
	// Beyond ASCII the value depends on whether the compiler's char is signed.
	return value, false, value < utf8.RuneSelf
}
