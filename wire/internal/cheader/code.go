package cheader

import "slices"

// code is what the preprocessor passes on to the compiler.
type code []word

// A word is a token of code, after its macros have been expanded.
type word struct {
	text string
	*origin
}

type origin struct {
	position
	doubt error // why the compiler may see something else here, or nil
}

var nesting = map[string]int{"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}

// text returns the word at i, or "" if there is none.
func (c code) text(i int) string {
	if i < 0 || i >= len(c) {
		return ""
	}
	return c[i].text
}

// after returns the index after the word at i or, if that opens a bracket, after the one that closes it.
func (c code) after(i int) int {
	for depth := 0; i < len(c); {
		depth += nesting[c[i].text]
		i++
		if depth <= 0 {
			break
		}
	}
	return i
}

// index returns the index of the first of texts that is not inside brackets, or else len(c).
func (c code) index(texts ...string) (i int) {
	for i < len(c) && !slices.Contains(texts, c[i].text) {
		i = c.after(i)
	}
	return i
}

func (c code) has(texts ...string) bool { return c.index(texts...) < len(c) }

// items yields the parts of c between the commas that are not inside brackets.
func (c code) items(yield func(code) bool) {
	for len(c) > 0 {
		end := c.index(",")
		if !yield(c[:end]) {
			return
		}
		c = c[min(end+1, len(c)):]
	}
}

// inside returns what is inside c, if all of c is one pair of braces.
func (c code) inside() code {
	if c.text(0) == "{" && c.text(len(c)-1) == "}" && c.after(0) == len(c) {
		return c[1 : len(c)-1]
	}
	return c
}

func (c code) doubt() error {
	for _, w := range c {
		if w.doubt != nil {
			return w.doubt
		}
	}
	return nil
}
