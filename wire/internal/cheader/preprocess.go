package cheader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A preprocessor fills in the macros of Defines, and collects the code between the directives.
type preprocessor struct {
	*Defines
	visited map[*file]bool // each file is included once, as if by #pragma once
	code    code

	// redefinable has the local names that a file which cannot be read may define.
	// It leaves out those that are defined with no body, which are likely include guards.
	redefinable []string
}

func preprocess(b *budget, headers ...*file) (*Defines, error) {
	d := &Defines{budget: b, macros: map[string]macro{}, constants: constants{}, firstUse: map[string]*origin{}, local: map[string]bool{}}
	p := preprocessor{Defines: d, visited: map[*file]bool{}}
	for _, f := range headers {
		p.findLocalNames(f)
	}
	clear(p.visited)
	for _, f := range headers {
		if err := p.run(f, branch{active: yes}); err != nil {
			return nil, err
		}
	}
	return d, d.declare(p.code)
}

// findLocalNames assumes that a name which the headers #define comes from nowhere else.
// But they expect it from outside if they first #undef it, or first test it in an #if
// that does not go on to define it.
func (p *preprocessor) findLocalNames(f *file) {
	if f == nil || p.visited[f] {
		return
	}
	p.visited[f] = true
	settle := func(name string, local bool) {
		if _, settled := p.local[name]; !settled {
			p.local[name] = local
		}
	}
	var conditions [][]token // of the open #ifs
	for _, l := range f.lines {
		switch directive, args := l.directive(); {
		case directive == "if" || directive == "ifdef" || directive == "ifndef":
			conditions = append(conditions, args)
		case directive == "endif" && len(conditions) > 0:
			for _, t := range conditions[len(conditions)-1] {
				settle(t.text, false)
			}
			conditions = conditions[:len(conditions)-1]
		case (directive == "define" || directive == "undef") && len(args) > 0:
			settle(args[0].text, directive == "define")
			if len(args) > 1 {
				p.redefinable = append(p.redefinable, args[0].text)
			}
		}
		p.findLocalNames(l.included)
	}
}

func (p *preprocessor) include(l line, in branch) error {
	if l.included != nil && l.included.err == nil {
		return p.run(l.included, in)
	}
	// An enum cannot be counted across unknown text. Between declarations, this does no harm.
	p.code = append(p.code, word{";", &origin{position: l.position}})
	if _, angled := l.includeName(); angled && l.included == nil { // a system header
		return nil
	}
	for _, name := range p.redefinable {
		delete(p.local, name)
	}
	unread := fmt.Sprintf("the #include at %v could not be read", l.position)
	if l.included != nil {
		unread += ": " + l.included.err.Error()
	}
	p.redefinable, p.Unread = nil, cmp.Or(p.Unread, unread)
	return nil
}

// run evaluates one file's conditionals, and applies the lines that are not skipped.
func (p *preprocessor) run(f *file, current branch) error {
	if p.visited[f] {
		return nil
	}
	p.visited[f] = true

	var stack []ifBlock
	for _, l := range f.lines {
		name, args := l.directive()
		switch name {
		case "if", "ifdef", "ifndef":
			stack = append(stack, ifBlock{start: l.position, outer: current})
			current = stack[len(stack)-1].nextBranch(p.condition(name, args), l.position)
		case "elif", "elifdef", "elifndef", "else", "endif":
			if len(stack) == 0 {
				return fmt.Errorf("%v: #%s has no #if", l.position, name)
			}
			innermost := &stack[len(stack)-1]
			if name == "endif" {
				current, stack = innermost.outer, stack[:len(stack)-1]
			} else {
				current = innermost.nextBranch(p.condition(name, args), l.position)
			}
		default:
			if err := p.apply(l, current); err != nil {
				return err
			}
		}
		if p.exhausted() {
			return fmt.Errorf("%v: %w", l.position, errTooMuch)
		}
	}
	if len(stack) > 0 {
		return fmt.Errorf("%v: this #if has no #endif", stack[len(stack)-1].start)
	}
	return nil
}

// apply handles a line that is not a conditional.
func (p *preprocessor) apply(l line, in branch) error {
	switch directive, args := l.directive(); {
	case in.active == no:
	case directive == "":
		p.addCode(l, in)
	case directive == "include":
		return p.include(l, in)
	case directive == "pragma" && len(args) > 2 && args[0].text == "pop_macro":
		name := strings.Trim(args[2].text, `"`)
		p.macros[name] = macro{position: l.position, err: fmt.Errorf("%q is set by a #pragma", name)}
	case (directive == "define" || directive == "undef") && len(args) > 0:
		p.define(l, in)
	}
	return nil
}

// addCode expands a line of code with the macros that are defined so far.
func (p *preprocessor) addCode(l line, in branch) {
	from := &origin{position: l.position}
	if in.active == maybe {
		from.doubt = in.doubt("it")
	}
	e := expander{Defines: p.Defines}
	p.code = slices.Grow(p.code, len(l.tokens))
	for i := 0; i < len(l.tokens) && !p.exhausted(); i++ {
		t := l.tokens[i]
		if p.firstUse[t.text] == nil && isIdent(t.text) {
			p.firstUse[t.text] = from
		}
		if _, isMacro := p.macros[t.text]; !isMacro {
			p.code = append(p.code, word{t.text, from})
			continue
		}
		e.steps, e.out = 0, e.out[:0]
		if err := e.expand(l.tokens[i : i+1]); err != nil {
			p.code, e.out = append(p.code, word{t.text, &origin{l.position, err}}), e.out[:0]
		}
		for _, text := range e.out {
			p.code = append(p.code, word{text, from})
		}
	}
}

// define handles a #define or an #undef.
func (p *preprocessor) define(l line, in branch) {
	directive, args := l.directive()
	name, m := args[0].text, macro{position: l.position, body: args[1:]}
	old, redefined := p.macros[name]
	switch {
	case directive == "undef" && in.active == yes:
		delete(p.macros, name)
		p.local[name], p.redefinable = true, append(p.redefinable, name)
		return
	case directive == "undef" && !redefined:
		return
	case in.active == maybe:
		m.err = in.doubt(name)
	case len(m.body) > 0 && m.body[0] == token{text: "("}:
		m.err = fmt.Errorf("%s is a macro with parameters", name)
	case redefined && old.err != nil:
		m.err = old.err
	case redefined && !slices.EqualFunc(old.body, m.body, func(a, b token) bool { return a.text == b.text }):
		m.err = fmt.Errorf("%s is defined differently at %v", name, old.position)
	}
	p.macros[name] = m
}
