package cheader

import (
	"cmp"
	"fmt"
	"math"
)

// A constant is an enumerator, or a const or constexpr variable.
type constant struct {
	at       *origin
	err      error // why it has no known value, or nil
	value    int32
	unsigned bool
}

// constants has each constant by its bare name, whatever its namespace or class. So that
// C++'s rules of lookup need not be followed, a name with two values has none.
type constants map[string]constant

// A declarer finds the constants in code. It skips functions and templates.
type declarer struct {
	*Defines
	isClass []bool // for each open scope, the outermost first
}

func (d *Defines) declare(c code) error {
	p := declarer{d, []bool{false}}
	for len(c) > 0 {
		rest := p.statement(c)
		if d.exhausted() {
			return fmt.Errorf("%v: %w", c[0].position, errTooMuch)
		}
		c = rest
	}
	return nil
}

// statement handles the declaration, or the start or end of a scope, that c begins with.
func (p *declarer) statement(c code) (rest code) {
	switch {
	case c.text(1) == ":": // as in public:
		return c[2:]
	case c.text(0) == "[": // an attribute
		return c[c.after(0):]
	}
	end := c.index(";", "{", "}")
	if head := c[:end]; c.text(end) == "{" && !head.has("template", "(", "=") {
		switch isClass := head.has("struct", "class", "union"); {
		case head.has("enum"):
			p.enum(c[end:c.after(end)].inside())
			return c[c.after(end):]
		case isClass || head.has("namespace", `"C"`):
			p.isClass = append(p.isClass, isClass)
			return c[end+1:]
		}
	}
	for c.text(end) == "{" {
		end = c.after(end)
		if next := c.text(end); next != "," && next != ";" { // a function's body, and no initializer
			return c[end:]
		}
		end += c[end:].index(";", "{", "}")
	}
	if c.text(end) == ";" {
		p.declaration(c[:end])
	} else if len(p.isClass) > 1 {
		p.isClass = p.isClass[:len(p.isClass)-1]
	}
	return c[min(end+1, len(c)):]
}

func (p *declarer) enum(body code) {
	last := constant{value: -1}
	for item := range body.items {
		switch {
		case item.text(1) == "=":
			last = p.value(item[2:])
		case len(item) == 1 && last.value < math.MaxInt32:
			last.value++
		default:
			last.err = fmt.Errorf("cannot count the enum past %s", quote(item.text(0)))
		}
		last.err = cmp.Or(item.doubt(), last.err)
		if len(item) > 0 {
			p.define(item[0], last)
		}
	}
}

// declaration handles a statement such as "const int A = 1, B{2}".
func (p *declarer) declaration(c code) {
	first := c.index("=", "{", "(", "[", ",") - 1
	if first < 1 || p.isClass[len(p.isClass)-1] && !c[:first].has("static") { // a field's value is each object's own
		return
	}
	isConst := c[:first].has("const", "constexpr")
	fits, err := limitsOf(c[:first])
	err = cmp.Or(c.doubt(), err)
	for item := range c[first:].items {
		switch {
		case !isIdent(item.text(0)): // a pointer, say
		case len(item) == 1 && isConst: // its value is given elsewhere
		case err != nil:
			p.define(item[0], constant{err: err})
		case !isConst:
			p.define(item[0], constant{err: fmt.Errorf("%s is not a constant", item.text(0))})
		default:
			p.define(item[0], p.variable(item, fits))
		}
	}
}

// variable evaluates a name and its initializer.
func (p *declarer) variable(item code, fits limits) constant {
	initializer := item[1:]
	if initializer.text(0) == "=" {
		initializer = initializer[1:]
	}
	c := p.value(initializer.inside())
	if c.err == nil && (c.value < fits.min || c.value > fits.max) {
		c.err = fmt.Errorf("%d does not fit the type of %s", c.value, item.text(0))
	}
	c.unsigned = c.unsigned || fits == unsignedLimits
	return c
}

func (p *declarer) value(expression code) constant {
	if len(expression) > maxExpandedTokens {
		return constant{err: errTooLong}
	}
	texts := make([]string, len(expression))
	for i, w := range expression {
		texts[i] = w.text
	}
	return p.constants.evaluate(texts)
}

func (p *declarer) define(name word, c constant) {
	switch old, found := p.constants[name.text]; {
	case !p.spend(stepsPerConstant, 0), !isIdent(name.text), found && old.err != nil:
		return
	case found && c.err == nil && (old.value != c.value || old.unsigned != c.unsigned):
		c.err = fmt.Errorf("%s is defined differently at %v", name.text, old.at)
	}
	c.at = name.origin
	p.constants[name.text] = c
}
