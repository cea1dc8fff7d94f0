package cheader

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A line is a logical line, after splicing. It has at least one token.
type line struct {
	position
	tokens   []token
	included *file // by an #include, if that was found
}

// directive returns "define" and the rest for a #define, and so on. For a line
// of code it returns "" and the whole line.
func (l line) directive() (string, []token) {
	if len(l.tokens) < 2 || l.tokens[0].text != "#" {
		return "", l.tokens
	}
	return l.tokens[1].text, l.tokens[2:]
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// scan splits a file into lines of tokens, without its comments.
func scan(file string, data []byte, b *budget) ([]line, error) {
	// UTF-16 becomes UTF-8, and a byte-order mark is removed. Other bytes pass
	// through unchanged, whether or not they are UTF-8.
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	text = spliceLines(lineEnds.Replace(maskTrailBackslashes(text)))
	if before, _, found := strings.Cut(text, "\x00"); found {
		at := position{file, 1 + strings.Count(before, "\n")}
		return nil, fmt.Errorf("%v: a NUL byte: this is not text, or it is UTF-32, or UTF-16 without a byte-order mark", at)
	}

	var lines []line
	at, lineEnded, spaceBefore := position{file, 1}, true, false
	for text != "" {
		n, blank := nextToken(text)
		s := text[:n]
		text = text[n:]
		switch {
		case strings.HasPrefix(s, "/*") && !strings.HasSuffix(s[2:], "*/"):
			return nil, fmt.Errorf("%v: this comment is never closed", at)
		case s == "\x1b":
			return nil, fmt.Errorf("%v: an escape code, as for a terminal's colours: save the header as plain text", at)
		case blank:
			spaceBefore = true
		case s == "\n":
			lineEnded = true
		case !b.spend(stepsPerToken, 0):
			return nil, fmt.Errorf("%v: %w", at, errTooMuch)
		default:
			if lineEnded {
				b.spend(stepsPerLine, 0)
				lines = append(lines, line{position: at})
			}
			last := &lines[len(lines)-1]
			last.tokens = append(last.tokens, token{s, spaceBefore})
			lineEnded, spaceBefore = false, false
		}
		at.line += strings.Count(s, "\n")
	}
	return lines, nil
}

// maskTrailBackslashes overwrites each 0x5C that is the second (trail) byte of
// a GBK, Shift-JIS or Big5 character. Read as a backslash, it would splice the
// next line onto a // comment, or escape the closing quote of a string.
//
// A 0x5C is a trail byte if it follows an odd number of non-ASCII bytes, except
// in UTF-8, where it is always a backslash. One line is too little to tell:
// E4 B8 AD 5C is two GBK characters, and also a UTF-8 character and a backslash.
func maskTrailBackslashes(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	masked, afterLeadByte := []byte(text), false
	for i, b := range masked {
		if afterLeadByte && b == '\\' {
			masked[i] = 0xff
		}
		afterLeadByte = !afterLeadByte && b >= utf8.RuneSelf
	}
	return string(masked)
}

// spliceLines joins each line that ends in a backslash to the next. The line
// breaks move to the end of the joined line, so later lines keep their numbers.
func spliceLines(text string) string {
	var out strings.Builder
	joined := 0
	for line := range strings.Lines(text) {
		if start, ok := strings.CutSuffix(strings.TrimRight(line, " \t\n"), `\`); ok {
			out.WriteString(start)
			joined++
			continue
		}
		out.WriteString(line + strings.Repeat("\n", joined))
		joined = 0
	}
	return out.String()
}
