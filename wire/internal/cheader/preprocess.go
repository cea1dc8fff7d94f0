package cheader

import (
	"fmt"
	"slices"
	"strings"
)

// A tristate is the value of a condition, which is maybe if the headers alone
// do not decide it. The order of the constants makes min "and", and max "or".
type tristate int

const (
	no tristate = iota
	maybe
	yes
)

func (t tristate) not() tristate { return yes - t }

// An ifBlock is the state of an #if whose #endif has not been reached yet.
type ifBlock struct {
	start     position
	outer     branch   // the enclosing branch
	taken     tristate // whether any branch so far was chosen
	unknownAt position // the condition that made taken become maybe
}

// A branch is the lines under one #if, #elif or #else. It is active if the
// compiler would compile them.
type branch struct {
	active    tristate
	unknownAt position // the condition that made active become maybe
}

// nextBranch starts the block's next branch, given its condition and position.
func (b *ifBlock) nextBranch(condition tristate, at position) branch {
	chosen := min(condition, b.taken.not())
	if b.taken == no {
		b.unknownAt = at
	}
	b.taken = max(b.taken, condition)
	if chosen >= b.outer.active {
		return b.outer
	}
	return branch{chosen, b.unknownAt}
}

// A preprocessor fills in Defines.
type preprocessor struct {
	*Defines
	files    files
	visited  map[string]bool // each file is included once, as if by #pragma once
	withBody []string        // the names that some #define gives a non-empty body
}

func preprocess(all files, paths ...string) (*Defines, error) {
	d := &Defines{macros: map[string]macro{}, firstUse: map[string]position{}, local: map[string]bool{}}
	p := preprocessor{Defines: d, files: all, visited: map[string]bool{}}
	for _, lines := range all {
		for _, l := range lines {
			if name, args := l.directive(); (name == "define" || name == "undef") && len(args) > 0 {
				d.local[args[0].text] = true
				if len(args) > 1 {
					p.withBody = append(p.withBody, args[0].text)
				}
			}
		}
	}
	for _, path := range paths {
		if err := p.include(path, branch{active: yes}); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// include evaluates one file's conditionals, and applies the lines that are not skipped.
func (p *preprocessor) include(path string, current branch) error {
	path = absolute(path)
	lines, loaded := p.files[path]
	if !loaded {
		// A file that could not be read may define any macro, so names stop being
		// local. Those with no body stay local: they are likely include guards.
		for _, name := range p.withBody {
			delete(p.local, name)
		}
		p.withBody = nil
	}
	if p.visited[path] {
		return nil
	}
	p.visited[path] = true

	var stack []ifBlock
	for _, l := range lines {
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
		case "include":
			if included := l.includePath(); included != "" && current.active != no {
				if err := p.include(included, current); err != nil {
					return err
				}
			}
		default:
			if current.active != no {
				p.apply(l, current)
			}
		}
	}
	if len(stack) > 0 {
		return fmt.Errorf("%v: this #if has no #endif", stack[len(stack)-1].start)
	}
	return nil
}

func (d *Defines) condition(directive string, args []token) tristate {
	switch strings.TrimPrefix(directive, "el") {
	case "ifdef":
		args = append([]token{{text: "defined"}}, args...)
	case "ifndef":
		args = append([]token{{text: "!"}, {text: "defined"}}, args...)
	case "if":
	default: // #else
		return yes
	}
	switch value, err := d.evaluate(args, true); {
	case err != nil:
		return maybe
	case value == 0:
		return no
	}
	return yes
}

// apply records the macros and identifiers of a line whose branch is, or may be, active.
func (d *Defines) apply(l line, in branch) {
	directive, args := l.directive()
	if directive == "" {
		for _, t := range args {
			if _, known := d.firstUse[t.text]; !known && t.isIdent() {
				d.firstUse[t.text] = l.position
			}
		}
	}
	if directive == "pragma" && len(args) > 2 && args[0].text == "pop_macro" {
		name := strings.Trim(args[2].text, `"`)
		d.macros[name] = macro{position: l.position, err: fmt.Errorf("%q is set by a #pragma", name)}
	}
	if directive != "define" && directive != "undef" || len(args) == 0 {
		return
	}

	name, m := args[0].text, macro{position: l.position, body: args[1:]}
	old, redefined := d.macros[name]
	switch {
	case in.active == maybe:
		m.err = fmt.Errorf("%s depends on the condition at %v, which only the compiler can settle", name, in.unknownAt)
	case directive == "undef":
		delete(d.macros, name)
		return
	case len(m.body) > 0 && m.body[0] == token{text: "("}:
		m.err = fmt.Errorf("%s is a macro with parameters", name)
	case redefined && old.err != nil:
		m.err = old.err
	case redefined && !slices.EqualFunc(old.body, m.body, func(a, b token) bool { return a.text == b.text }):
		m.err = fmt.Errorf("%s is defined differently at %v", name, old.position)
	}
	d.macros[name] = m
}
