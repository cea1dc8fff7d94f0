package cheader

import (
	"fmt"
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

func (b branch) doubt(what string) error {
	return fmt.Errorf("%s depends on the condition at %v, which only the compiler can settle", what, b.unknownAt)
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
