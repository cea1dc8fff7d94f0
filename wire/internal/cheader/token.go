package cheader

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type token struct {
	text        string
	spaceBefore bool // white space or a comment comes before it
}

var twoCharacterOperators = []string{"<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "::"}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func isWordByte(b byte) bool { return isDigit(b) || b == '_' || b|0x20 >= 'a' && b|0x20 <= 'z' }

// isIdent reports whether a token's text is an identifier.
func isIdent(text string) bool {
	return text != "" && isWordByte(text[0]) && !isDigit(text[0]) && !strings.HasPrefix(text, "L'")
}

// nextToken returns the length of the token, comment or white space at the start of text.
// White space includes a stray byte-order mark, the Unicode spaces of pasted text and the
// Ctrl-Z of DOS editors. A line break is a token.
func nextToken(text string) (n int, blank bool) {
	char, size := utf8.DecodeRuneInString(text)
	switch start := text[:min(2, len(text))]; {
	case start == "//":
		comment, _, _ := strings.Cut(text, "\n")
		return len(comment), true
	case start == "/*":
		_, rest, _ := strings.Cut(text[2:], "*/")
		return len(text) - len(rest), true
	case start == "L'":
		return 1 + quotedLength(text[1:]), false
	case char == '"' || char == '\'':
		return quotedLength(text), false
	case isWordByte(text[0]):
		return wordLength(text), false
	case slices.Contains(twoCharacterOperators, start):
		return 2, false
	case char == utf8.RuneError && len(text) > size: // perhaps the first byte of a double-byte character
		if trail, n := utf8.DecodeRuneInString(text[size:]); trail == utf8.RuneError || trail >= '@' && trail <= '~' {
			return size + n, false
		}
	}
	return size, strings.ContainsRune("\t\v\f\x1a\ufeff", char) || unicode.Is(unicode.Zs, char)
}

// wordLength measures an identifier, or a number with any point and digit separators.
func wordLength(text string) (n int) {
	for ; n < len(text); n++ {
		separator := text[n] == '\'' && n+1 < len(text) && isWordByte(text[n+1])
		if inNumber := isDigit(text[0]) && (text[n] == '.' || separator); !inNumber && !isWordByte(text[n]) {
			break
		}
	}
	return n
}

// quotedLength measures a string or character literal. One that is not closed ends with its line.
func quotedLength(text string) (n int) {
	for n = 1; n < len(text) && text[n] != '\n'; n++ {
		if text[n] == text[0] {
			return n + 1
		}
		if text[n] == '\\' && n+1 < len(text) && text[n+1] != '\n' {
			n++
		}
	}
	return n
}
