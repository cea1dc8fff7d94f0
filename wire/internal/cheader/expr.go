package cheader

import (
	"errors"
	"fmt"
	"math"
)

// evaluate evaluates a C constant expression whose macros have been
// expanded. Undefined behavior and wraparound are errors, since no one writes
// them on purpose.
func (known constants) evaluate(tokens []string) constant {
	p := exprParser{tokens: tokens, constants: known}
	value := p.conditional()
	if len(p.tokens) > 0 {
		p.fail(fmt.Errorf("unexpected %s", quote(p.tokens[0])))
	}
	if p.sawUnsigned && p.sawNegative {
		p.fail(errors.New("it mixes unsigned and negative numbers"))
	}
	return constant{value: int32(value), unsigned: p.sawUnsigned, err: p.err}
}

// quote escapes and truncates a token for an error message.
func quote(token string) string { return fmt.Sprintf("%+.40q", token) }

// An exprParser evaluates an expression as it parses it, by recursive descent.
type exprParser struct {
	constants                constants
	tokens                   []string
	sawUnsigned, sawNegative bool  // among the operands and results so far
	err                      error // the first error; once it is set, results are meaningless
}

func (p *exprParser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.tokens = nil
}

func (p *exprParser) next() string {
	if len(p.tokens) == 0 {
		p.fail(errors.New("a value is missing"))
		return ""
	}
	t := p.tokens[0]
	p.tokens = p.tokens[1:]
	return t
}

func (p *exprParser) accept(token string) bool {
	found := len(p.tokens) > 0 && p.tokens[0] == token
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *exprParser) expect(token string) {
	if !p.accept(token) {
		p.fail(fmt.Errorf("a %q is missing", token))
	}
}

func (p *exprParser) checkRange(value int64) int64 {
	if value < math.MinInt32 || value > math.MaxInt32 {
		p.fail(errors.New("it overflows an int"))
	}
	p.sawNegative = p.sawNegative || value < 0
	return value
}

func (p *exprParser) conditional() int64 {
	condition := p.binary(1)
	if !p.accept("?") {
		return condition
	}
	then := p.conditional()
	p.expect(":")
	otherwise := p.conditional()
	if condition == 0 {
		return otherwise
	}
	return then
}

// binary parses operands joined by operators of at least the given precedence
// (precedence climbing).
func (p *exprParser) binary(precedence int) int64 {
	left := p.unary()
	for len(p.tokens) > 0 && operators[p.tokens[0]].precedence >= precedence {
		symbol := p.next()
		op := operators[symbol]
		right := p.binary(op.precedence + 1)
		switch {
		case (symbol == "/" || symbol == "%") && right == 0:
			p.fail(errors.New("it divides by zero"))
		case (symbol == "<<" || symbol == ">>") && (right < 0 || right > 31):
			p.fail(fmt.Errorf("it shifts an int by %d bits", right))
		default:
			left = p.checkRange(op.apply(left, right))
		}
	}
	return left
}

func (p *exprParser) unary() int64 {
	switch t := p.next(); t {
	case "+":
		return p.unary()
	case "-":
		return p.checkRange(-p.unary())
	case "~":
		return p.checkRange(^p.unary())
	case "!":
		return boolToInt(p.unary() == 0)
	case "(":
		value := p.conditional()
		p.expect(")")
		return value
	default:
		if isIdent(t) {
			return p.named(t)
		}
		value, unsigned, ok := parseLiteral(t)
		if !ok {
			p.fail(fmt.Errorf("%s is not an integer or an ASCII character", quote(t)))
		}
		p.sawUnsigned = p.sawUnsigned || unsigned
		return p.checkRange(value)
	}
}

// named returns the value of a constant.
func (p *exprParser) named(name string) int64 {
	switch c, found := p.constants[name]; {
	case p.accept("::"):
		p.fail(fmt.Errorf("a name in %s:: cannot be looked up", name))
	case !found && (name == "static_cast" || integerTypes[name] != limits{}):
		p.fail(errors.New("it has a cast"))
	case !found:
		p.fail(fmt.Errorf("%s has no #define or constant in the headers that could be read", name))
	case c.err != nil:
		p.fail(c.err)
	default:
		p.sawUnsigned = p.sawUnsigned || c.unsigned
		return p.checkRange(int64(c.value))
	}
	return 0
}

func boolToInt(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// operators lists the binary operators. C's precedences differ from Go's.
var operators = map[string]struct {
	precedence int
	apply      func(a, b int64) int64
}{
	"||": {1, func(a, b int64) int64 { return boolToInt(a != 0 || b != 0) }},
	"&&": {2, func(a, b int64) int64 { return boolToInt(a != 0 && b != 0) }},
	"|":  {3, func(a, b int64) int64 { return a | b }},
	"^":  {4, func(a, b int64) int64 { return a ^ b }},
	"&":  {5, func(a, b int64) int64 { return a & b }},
	"==": {6, func(a, b int64) int64 { return boolToInt(a == b) }},
	"!=": {6, func(a, b int64) int64 { return boolToInt(a != b) }},
	"<":  {7, func(a, b int64) int64 { return boolToInt(a < b) }},
	"<=": {7, func(a, b int64) int64 { return boolToInt(a <= b) }},
	">":  {7, func(a, b int64) int64 { return boolToInt(a > b) }},
	">=": {7, func(a, b int64) int64 { return boolToInt(a >= b) }},
	"<<": {8, func(a, b int64) int64 { return a << b }},
	">>": {8, func(a, b int64) int64 { return a >> b }},
	"+":  {9, func(a, b int64) int64 { return a + b }},
	"-":  {9, func(a, b int64) int64 { return a - b }},
	"*":  {10, func(a, b int64) int64 { return a * b }},
	"/":  {10, func(a, b int64) int64 { return a / b }},
	"%":  {10, func(a, b int64) int64 { return a % b }},
}
