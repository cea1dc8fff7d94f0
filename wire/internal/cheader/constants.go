package cheader

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// A constant is an enumerator, or a const or constexpr variable.
type constant struct {
	at       *origin
	err      error // why it has no known value, or nil
	value    int32
	unsigned bool
}

// A scopedName is a name with its innermost namespace, class or enum, if it has one.
type scopedName struct{ scope, name string }

func (n scopedName) String() string {
	return strings.Trim(quote(strings.TrimPrefix(n.scope+"::"+n.name, "::")), `"`)
}

// constants has each constant both with its scope and without. So that C++'s rules
// of lookup need not be followed, a name with two values has none.
type constants map[scopedName]constant

type scope struct {
	name    string
	isClass bool
}

// A declarer finds the constants in code. It skips functions and templates.
type declarer struct {
	*Defines
	types  types
	scopes []scope // the outermost first
}

func (d *Defines) declare(c code) error {
	p := declarer{d, builtInTypes(), []scope{{}}}
	for len(c) > 0 {
		rest := p.statement(c)
		if d.exhausted() {
			return fmt.Errorf("%v: %w", c[0].position, errTooMuch)
		}
		c = rest
	}
	return nil
}

func (p *declarer) scope() scope { return p.scopes[len(p.scopes)-1] }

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
		name := head.text(head.index(":", "final") - 1)
		switch isClass := head.has("struct", "class", "union"); {
		case head.has("enum"):
			return p.enum(head, name, c[end:])
		case isClass || head.has("namespace") || strings.HasPrefix(name, `"`): // the last is extern "C"
			p.scopes = append(p.scopes, scope{name, isClass})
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
	} else if len(p.scopes) > 1 {
		p.scopes = p.scopes[:len(p.scopes)-1]
	}
	return c[min(end+1, len(c)):]
}

// enum handles the braces that c begins with, and the name of a typedef after them.
func (p *declarer) enum(head code, name string, c code) (rest code) {
	end := c.after(0)
	if name != "enum" {
		p.types.define(name, intType)
	}
	if head.has("typedef") && c.text(end+1) == ";" {
		p.types.define(c.text(end), intType)
	}
	last := constant{value: -1}
	for item := range c[:end].inside().items {
		switch {
		case item.text(1) == "=":
			last = p.value(item[2:])
		case len(item) == 1 && last.value < math.MaxInt32:
			last.value++
		default:
			last.err = fmt.Errorf("cannot count the enum past %s", quote(item.text(0)))
		}
		if last.err = cmp.Or(item.doubt(), last.err); len(item) > 0 {
			p.define(item[0], last, name, p.scope().name)
		}
	}
	return c[end:]
}

// declaration handles a statement such as "const int A = 1, B{2}", or one that names a type.
func (p *declarer) declaration(c code) {
	doubt := c.doubt()
	if c.text(0) == "using" && c.text(2) == "=" {
		t, _ := p.types.of(c[3:])
		p.typedef(c.text(1), t, doubt)
		return
	}
	first := c.index("=", "{", "(", "[", ",") - 1
	if first < 1 {
		return
	}
	specifiers := c[:first]
	t, typeErr := p.types.of(specifiers)
	isTypedef, isField := specifiers.has("typedef"), p.scope().isClass && !specifiers.has("static")
	for item := range c[first:].items {
		switch {
		case !isIdent(item.text(0)): // a pointer, say
		case isTypedef && len(item) == 1:
			p.typedef(item.text(0), t, doubt)
		case isField, len(item) == 1 && t.isConst: // the value is each object's own, or is given elsewhere
		case cmp.Or(doubt, typeErr) != nil:
			p.define(item[0], constant{err: cmp.Or(doubt, typeErr)}, p.scope().name)
		default:
			p.define(item[0], p.variable(item, t), p.scope().name)
		}
	}
}

func (p *declarer) typedef(name string, t cType, doubt error) {
	if doubt != nil {
		t = cType{}
	}
	p.types.define(name, t)
}

// variable evaluates a name and its initializer.
func (p *declarer) variable(item code, t cType) constant {
	if !t.isConst {
		return constant{err: fmt.Errorf("%s is not a constant", item.text(0))}
	}
	initializer := item[1:]
	if initializer.text(0) == "=" {
		initializer = initializer[1:]
	}
	c := p.value(initializer.inside())
	if c.err == nil && (c.value < t.min || c.value > t.max) {
		c.err = fmt.Errorf("%d does not fit the type of %s", c.value, item.text(0))
	}
	c.unsigned = c.unsigned || t.min == unsignedType.min && t.max == unsignedType.max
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

// define records a constant under its bare name, and in each of scopes.
func (p *declarer) define(name word, c constant, scopes ...string) {
	c.at = name.origin
	for _, scope := range append(scopes, "") {
		if !p.spend(stepsPerConstant, len(scope)) {
			return
		}
		key, entry := scopedName{scope, name.text}, c
		switch old, found := p.constants[key]; {
		case found && old.err != nil:
			entry = old
		case found && c.err == nil && old.value != c.value:
			entry.err = fmt.Errorf("%v is defined differently at %v", key, old.at)
		}
		p.constants[key] = entry
	}
}
