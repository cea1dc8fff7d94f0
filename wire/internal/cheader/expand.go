package cheader

import (
	"errors"
	"fmt"
	"slices"
)

// maxExpandedTokens limits the tokens visited while expanding one expression.
// Macros that each use the next one twice would otherwise take exponential time.
const maxExpandedTokens = 1000

// evaluate expands and evaluates an expression. As in C, expansion is
// textual, so with A defined as 1+2, A*3 is 7.
func (d *Defines) evaluate(tokens []token, inCondition bool) (int32, error) {
	e := expander{Defines: d, inCondition: inCondition}
	if err := e.expand(tokens, nil); err != nil {
		return 0, err
	}
	return evalConstant(e.out)
}

type expander struct {
	*Defines
	inCondition bool // in an #if, "defined" is an operator and an undefined name is 0
	steps       int
	out         []string
}

// expand appends tokens to e.out with their macros replaced. expanding lists
// the macros whose expansion is in progress, to detect recursion.
func (e *expander) expand(tokens []token, expanding []string) error {
	for len(tokens) > 0 {
		e.steps++
		if e.steps > maxExpandedTokens {
			return fmt.Errorf("it expands to over %d tokens", maxExpandedTokens)
		}
		t := tokens[0]
		tokens = tokens[1:]
		var err error
		switch {
		case e.inCondition && t.text == "defined":
			tokens, err = e.evalDefined(tokens)
		case t.isIdent():
			err = e.expandMacro(t.text, expanding)
		default:
			e.out = append(e.out, t.text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *expander) expandMacro(name string, expanding []string) error {
	m, defined, err := e.lookup(name)
	switch {
	case err != nil:
		return err
	case !defined:
		e.out = append(e.out, "0")
		return nil
	case slices.Contains(expanding, name):
		return fmt.Errorf("%s is defined in terms of itself", name)
	}
	return e.expand(m.body, append(expanding, name))
}

// evalDefined evaluates the "defined" operator, whose operand, NAME or (NAME),
// is at the front of tokens.
func (e *expander) evalDefined(tokens []token) (rest []token, err error) {
	var name string
	switch {
	case len(tokens) >= 3 && tokens[0].text == "(" && tokens[2].text == ")":
		name, rest = tokens[1].text, tokens[3:]
	case len(tokens) >= 1:
		name, rest = tokens[0].text, tokens[1:]
	default:
		return nil, errors.New("defined needs a name")
	}
	_, defined, err := e.lookup(name)
	e.out = append(e.out, fmt.Sprint(boolToInt(defined)))
	return rest, err
}

// lookup finds a macro. An undefined name is an error, except for a local name
// in a condition.
func (e *expander) lookup(name string) (m macro, defined bool, err error) {
	m, defined = e.macros[name]
	if !defined && (!e.inCondition || !e.local[name]) {
		return m, false, fmt.Errorf("%s has no #define in the headers that could be read", name)
	}
	return m, defined, m.err
}
