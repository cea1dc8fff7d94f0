package cheader

import (
	"errors"
	"fmt"
	"slices"
)

// maxExpansion bounds the tokens that one value may expand through. A few
// dozen macros that each name the next twice would otherwise take years.
const maxExpansion = 1000

// evaluate works out an expression. As in C, macros are replaced by their text
// first, so with A defined as 1+2, A*3 is 7.
func (d *Defines) evaluate(tokens []token, inCondition bool) (int32, error) {
	e := expansion{Defines: d, inCondition: inCondition}
	if err := e.expand(tokens, nil); err != nil {
		return 0, err
	}
	return calculate(e.out)
}

type expansion struct {
	*Defines
	inCondition bool // "defined" is an operator, and an undefined name is 0
	steps       int
	out         []string
}

// expand appends tokens to e.out with their macros replaced. It is inside the
// bodies of the macros named in within.
func (e *expansion) expand(tokens []token, within []string) error {
	for len(tokens) > 0 {
		e.steps++
		if e.steps > maxExpansion {
			return fmt.Errorf("it expands to over %d tokens", maxExpansion)
		}
		t := tokens[0]
		tokens = tokens[1:]
		var err error
		switch {
		case e.inCondition && t.text == "defined":
			tokens, err = e.testDefined(tokens)
		case t.isName():
			err = e.replace(t.text, within)
		default:
			e.out = append(e.out, t.text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *expansion) replace(name string, within []string) error {
	m, defined, err := e.lookUp(name)
	switch {
	case err != nil:
		return err
	case !defined:
		e.out = append(e.out, "0")
		return nil
	case slices.Contains(within, name):
		return fmt.Errorf("%s is defined in terms of itself", name)
	}
	return e.expand(m.body, append(within, name))
}

// testDefined takes NAME or (NAME) from the front of tokens.
func (e *expansion) testDefined(tokens []token) (rest []token, err error) {
	var name string
	switch {
	case len(tokens) >= 3 && tokens[0].text == "(" && tokens[2].text == ")":
		name, rest = tokens[1].text, tokens[3:]
	case len(tokens) >= 1:
		name, rest = tokens[0].text, tokens[1:]
	default:
		return nil, errors.New("defined needs a name")
	}
	_, defined, err := e.lookUp(name)
	e.out = append(e.out, fmt.Sprint(flag(defined)))
	return rest, err
}

// lookUp finds a macro. A name may be undefined only in a condition, and only
// if it is the headers' own.
func (e *expansion) lookUp(name string) (m macro, defined bool, err error) {
	m, defined = e.macros[name]
	if !defined && (!e.inCondition || !e.own[name]) {
		return m, false, fmt.Errorf("%s has no #define in the headers that could be read", name)
	}
	return m, defined, m.doubt
}
