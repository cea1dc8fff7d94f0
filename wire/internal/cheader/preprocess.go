package cheader

import (
	"fmt"
	"slices"
	"strings"
)

// A truth is the value of a condition. In this order, "and" is min and "or" is max.
type truth int

const (
	no truth = iota
	maybe
	yes
)

func (t truth) not() truth { return yes - t }

// A block is an #if with its branches, as far as they have been read.
type block struct {
	start place
	outer branch // the one that holds this block
	taken truth  // whether any branch so far was chosen
	cause place  // the condition that made taken a maybe
}

// A branch says whether the compiler sees some lines.
type branch struct {
	seen  truth
	cause place // the condition that made seen a maybe
}

// enter starts the block's next branch, whose condition is at the given place.
func (b *block) enter(condition truth, at place) branch {
	chosen := min(condition, b.taken.not())
	if b.taken == no {
		b.cause = at
	}
	b.taken = max(b.taken, condition)
	if chosen >= b.outer.seen {
		return b.outer
	}
	return branch{chosen, b.cause}
}

// A preprocessor fills in Defines.
type preprocessor struct {
	*Defines
	files   files
	entered map[string]bool // each file counts once, as if it had a guard
	valued  []string        // the names that some #define gives a value
}

func preprocess(all files, paths ...string) (*Defines, error) {
	d := &Defines{macros: map[string]macro{}, mentions: map[string]place{}, own: map[string]bool{}}
	p := preprocessor{Defines: d, files: all, entered: map[string]bool{}}
	for _, lines := range all {
		for _, l := range lines {
			if name, args := l.directive(); (name == "define" || name == "undef") && len(args) > 0 {
				d.own[args[0].text] = true
				if len(args) > 1 {
					p.valued = append(p.valued, args[0].text)
				}
			}
		}
	}
	for _, path := range paths {
		if err := p.include(path, branch{seen: yes}); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// include follows one file's conditions, and applies the lines that they let through.
func (p *preprocessor) include(path string, current branch) error {
	path = absolute(path)
	lines, loaded := p.files[path]
	if !loaded {
		// It may define anything, but hardly another file's guard.
		for _, name := range p.valued {
			delete(p.own, name)
		}
		p.valued = nil
	}
	if p.entered[path] {
		return nil
	}
	p.entered[path] = true

	var open []block
	for _, l := range lines {
		name, args := l.directive()
		switch name {
		case "if", "ifdef", "ifndef":
			open = append(open, block{start: l.place, outer: current})
			current = open[len(open)-1].enter(p.condition(name, args), l.place)
		case "elif", "elifdef", "elifndef", "else", "endif":
			if len(open) == 0 {
				return fmt.Errorf("%v: #%s has no #if", l.place, name)
			}
			innermost := &open[len(open)-1]
			if name == "endif" {
				current, open = innermost.outer, open[:len(open)-1]
			} else {
				current = innermost.enter(p.condition(name, args), l.place)
			}
		case "include":
			if included := l.included(); included != "" && current.seen != no {
				if err := p.include(included, current); err != nil {
					return err
				}
			}
		default:
			if current.seen != no {
				p.apply(l, current)
			}
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("%v: this #if has no #endif", open[len(open)-1].start)
	}
	return nil
}

func (d *Defines) condition(directive string, args []token) truth {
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

// apply takes in a line that the compiler sees, or may see.
func (d *Defines) apply(l line, in branch) {
	directive, args := l.directive()
	if directive == "" {
		for _, t := range args {
			if _, known := d.mentions[t.text]; !known && t.isName() {
				d.mentions[t.text] = l.place
			}
		}
	}
	if directive == "pragma" && len(args) > 2 && args[0].text == "pop_macro" {
		name := strings.Trim(args[2].text, `"`)
		d.macros[name] = macro{place: l.place, doubt: fmt.Errorf("%q is set by a #pragma", name)}
	}
	if directive != "define" && directive != "undef" || len(args) == 0 {
		return
	}

	name, m := args[0].text, macro{place: l.place, body: args[1:]}
	old, redefined := d.macros[name]
	switch {
	case in.seen == maybe:
		m.doubt = fmt.Errorf("%s depends on the condition at %v, which only the compiler can settle", name, in.cause)
	case directive == "undef":
		delete(d.macros, name)
		return
	case len(m.body) > 0 && m.body[0] == token{text: "("}:
		m.doubt = fmt.Errorf("%s is a macro with parameters", name)
	case redefined && old.doubt != nil:
		m.doubt = old.doubt
	case redefined && !slices.EqualFunc(old.body, m.body, func(a, b token) bool { return a.text == b.text }):
		m.doubt = fmt.Errorf("%s is defined differently at %v", name, old.place)
	}
	d.macros[name] = m
}
