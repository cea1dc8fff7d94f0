package cheader

import (
	"errors"
	"fmt"
)

// maxExpandedTokens limits the tokens visited while expanding one expression, or one macro
// in code. Macros that each use the next one twice would otherwise take exponential time.
const maxExpandedTokens = 1000

var errTooLong = fmt.Errorf("it expands to over %d tokens", maxExpandedTokens)

// evaluate expands and evaluates an expression. As in C, expansion is
// textual, so with A defined as 1+2, A*3 is 7.
func (d *Defines) evaluate(tokens []token, inCondition bool) (int32, error) {
	e := expander{Defines: d, inCondition: inCondition}
	if err := e.expand(tokens); err != nil {
		return 0, err
	}
	c := d.constants.evaluate(e.out)
	if c.err != nil && e.recursive != "" {
		return 0, fmt.Errorf("%s is defined in terms of itself", e.recursive)
	}
	return c.value, c.err
}

type expander struct {
	*Defines
	inCondition bool            // in an #if, "defined" is an operator and an undefined name is 0
	expanding   map[string]bool // the macros whose expansion is in progress
	recursive   string          // a macro that was met again inside itself, and so left as it is
	steps       int
	out         []string
}

// expand appends tokens to e.out with their macros replaced.
func (e *expander) expand(tokens []token) (err error) {
	for len(tokens) > 0 && err == nil {
		text := tokens[0].text
		tokens = tokens[1:]
		e.steps++
		switch {
		case e.steps > maxExpandedTokens:
			err = errTooLong
		case !e.spend(1, len(text)):
			err = errTooMuch
		case e.inCondition && text == "defined":
			tokens, err = e.evalDefined(tokens)
		case isIdent(text):
			err = e.expandMacro(text)
		default:
			e.out = append(e.out, text)
		}
	}
	return err
}

func (e *expander) expandMacro(name string) error {
	switch m, defined, err := e.lookup(name); {
	case err != nil:
		return err
	case !defined && e.inCondition:
		name = "0"
	case e.expanding[name]:
		e.recursive = name
	case defined:
		if e.expanding == nil {
			e.expanding = map[string]bool{}
		}
		e.expanding[name] = true
		defer delete(e.expanding, name)
		return e.expand(m.body)
	}
	e.out = append(e.out, name)
	return nil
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

// lookup finds a macro. In a condition, an undefined name is an error unless it is local.
func (e *expander) lookup(name string) (m macro, defined bool, err error) {
	m, defined = e.macros[name]
	if !defined && e.inCondition && !e.local[name] {
		return m, false, errors.New("the compiler may define it")
	}
	return m, defined, m.err
}
