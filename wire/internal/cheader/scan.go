package cheader

import (
	"fmt"
	"regexp"
	"strings"
)

type token struct {
	text   string
	spaced bool // white space or a comment comes before it
}

func (t token) isName() bool { return namePattern.MatchString(t.text) }

// A line holds the tokens of one logical line, of which there is at least one.
type line struct {
	place
	tokens []token
}

// directive returns "define" and the rest for a #define, and so on. For a line
// of code it returns "" and the whole line.
func (l line) directive() (string, []token) {
	if len(l.tokens) < 2 || l.tokens[0].text != "#" {
		return "", l.tokens
	}
	return l.tokens[1].text, l.tokens[2:]
}

var (
	namePattern = regexp.MustCompile(`^[A-Za-z_]\w*$`)

	// The first group is what C counts as white space, with the byte-order
	// mark, the wide spaces of pasted text and the Ctrl-Z of DOS editors.
	tokenPattern = regexp.MustCompile(strings.Join([]string{
		`([\t\v\f\x1a\x{feff}\p{Zs}]+|//.*|/\*(?s:.*?)(?:\*/|\z))`,
		`L?'(?:\\.|[^'\\\n])*'?`,
		`"(?:\\.|[^"\\\n])*"?`,
		`\d(?:'?[\w.])*`,
		`\w+`,
		`<<|>>|[<>=!]=|&&|\|\||\+\+|--`,
		`(?s:.)`,
	}, "|"))
)

// scan splits a file into lines of tokens, without its comments.
func scan(file string, data []byte) ([]line, error) {
	text := splice(decode(data))
	if before, _, found := strings.Cut(text, "\x00"); found {
		at := place{file, 1 + strings.Count(before, "\n")}
		return nil, fmt.Errorf("%v: a NUL byte: this is not text, or it is UTF-16 without a byte-order mark", at)
	}

	var lines []line
	at, lineEnded, spaced := place{file, 1}, true, false
	for _, match := range tokenPattern.FindAllStringSubmatchIndex(text, -1) {
		s, blank := text[match[0]:match[1]], match[2] >= 0
		switch {
		case strings.HasPrefix(s, "/*") && !strings.HasSuffix(s[2:], "*/"):
			return nil, fmt.Errorf("%v: this comment is never closed", at)
		case blank:
			spaced = true
		case s == "\n":
			lineEnded = true
		default:
			if lineEnded {
				lines = append(lines, line{place: at})
			}
			last := &lines[len(lines)-1]
			last.tokens = append(last.tokens, token{s, spaced})
			lineEnded, spaced = false, false
		}
		at.line += strings.Count(s, "\n")
	}
	return lines, nil
}
