package cheader

import (
	"errors"
	"fmt"
	"math"
)

// calculate works out a C constant expression that holds no names. It refuses
// what C leaves undefined or would wrap round, since no one writes that on purpose.
func calculate(tokens []string) (int32, error) {
	c := calculator{tokens: tokens}
	value := c.conditional()
	if len(c.tokens) > 0 {
		c.fail(fmt.Errorf("unexpected %s", quote(c.tokens[0])))
	}
	if c.unsigned && c.negative {
		c.fail(errors.New("it mixes unsigned and negative numbers"))
	}
	return int32(value), c.err
}

// quote shows a token in an error, safely and briefly.
func quote(token string) string { return fmt.Sprintf("%+.40q", token) }

type calculator struct {
	tokens             []string
	unsigned, negative bool  // such a number has been seen
	err                error // the first; values mean nothing after it
}

func (c *calculator) fail(err error) {
	if c.err == nil {
		c.err = err
	}
	c.tokens = nil
}

func (c *calculator) take() string {
	if len(c.tokens) == 0 {
		c.fail(errors.New("a value is missing"))
		return ""
	}
	t := c.tokens[0]
	c.tokens = c.tokens[1:]
	return t
}

func (c *calculator) skip(token string) bool {
	found := len(c.tokens) > 0 && c.tokens[0] == token
	if found {
		c.take()
	}
	return found
}

func (c *calculator) expect(token string) {
	if !c.skip(token) {
		c.fail(fmt.Errorf("a %q is missing", token))
	}
}

func (c *calculator) checked(value int64) int64 {
	if value < math.MinInt32 || value > math.MaxInt32 {
		c.fail(errors.New("it overflows an int"))
	}
	c.negative = c.negative || value < 0
	return value
}

func (c *calculator) conditional() int64 {
	condition := c.binary(1)
	if !c.skip("?") {
		return condition
	}
	then := c.conditional()
	c.expect(":")
	otherwise := c.conditional()
	if condition == 0 {
		return otherwise
	}
	return then
}

// binary reads operands joined by operators of at least the given precedence.
func (c *calculator) binary(precedence int) int64 {
	left := c.unary()
	for len(c.tokens) > 0 && operators[c.tokens[0]].precedence >= precedence {
		symbol := c.take()
		op := operators[symbol]
		right := c.binary(op.precedence + 1)
		switch {
		case (symbol == "/" || symbol == "%") && right == 0:
			c.fail(errors.New("it divides by zero"))
		case (symbol == "<<" || symbol == ">>") && (right < 0 || right > 31):
			c.fail(fmt.Errorf("it shifts an int by %d bits", right))
		default:
			left = c.checked(op.apply(left, right))
		}
	}
	return left
}

func (c *calculator) unary() int64 {
	switch t := c.take(); t {
	case "+":
		return c.unary()
	case "-":
		return c.checked(-c.unary())
	case "~":
		return c.checked(^c.unary())
	case "!":
		return flag(c.unary() == 0)
	case "(":
		value := c.conditional()
		c.expect(")")
		return value
	default:
		value, unsigned, ok := parseLiteral(t)
		if !ok {
			c.fail(fmt.Errorf("%s is not an integer or an ASCII character", quote(t)))
		}
		c.unsigned = c.unsigned || unsigned
		return c.checked(value)
	}
}

func flag(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// operators has C's precedences, which are not Go's.
var operators = map[string]struct {
	precedence int
	apply      func(a, b int64) int64
}{
	"||": {1, func(a, b int64) int64 { return flag(a != 0 || b != 0) }},
	"&&": {2, func(a, b int64) int64 { return flag(a != 0 && b != 0) }},
	"|":  {3, func(a, b int64) int64 { return a | b }},
	"^":  {4, func(a, b int64) int64 { return a ^ b }},
	"&":  {5, func(a, b int64) int64 { return a & b }},
	"==": {6, func(a, b int64) int64 { return flag(a == b) }},
	"!=": {6, func(a, b int64) int64 { return flag(a != b) }},
	"<":  {7, func(a, b int64) int64 { return flag(a < b) }},
	"<=": {7, func(a, b int64) int64 { return flag(a <= b) }},
	">":  {7, func(a, b int64) int64 { return flag(a > b) }},
	">=": {7, func(a, b int64) int64 { return flag(a >= b) }},
	"<<": {8, func(a, b int64) int64 { return a << b }},
	">>": {8, func(a, b int64) int64 { return a >> b }},
	"+":  {9, func(a, b int64) int64 { return a + b }},
	"-":  {9, func(a, b int64) int64 { return a - b }},
	"*":  {10, func(a, b int64) int64 { return a * b }},
	"/":  {10, func(a, b int64) int64 { return a / b }},
	"%":  {10, func(a, b int64) int64 { return a % b }},
}
