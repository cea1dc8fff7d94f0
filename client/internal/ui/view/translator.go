package view

import (
	"strings"

	"netsnake/client/internal/text"
)

// A Translator makes lines in a language.
type Translator struct{ text.Language }

// Say returns a line with one message.
func (t Translator) Say(role Role, m text.Message, args ...any) Line {
	return Text(role, t.T(m, args...))
}

// Keys returns a line from pairs of a key and what it does.
func (t Translator) Keys(pairs ...text.Message) Line {
	var words []string
	for _, m := range pairs {
		words = append(words, t.T(m))
	}
	return paired(Strong, Dim, words)
}

// Compose is Say for a message whose arguments, each a %s, have roles of their own.
func (t Translator) Compose(role Role, m text.Message, args ...Line) (l Line) {
	const mark = "\x00" // on each side of an argument's index, since a translation may reorder them
	var marks []any
	for i := range args {
		marks = append(marks, mark+string(rune('0'+i))+mark)
	}
	for i, part := range strings.Split(t.T(m, marks...), mark) {
		if i%2 == 1 {
			l = append(l, args[part[0]-'0']...)
		} else if part != "" {
			l = l.Then(role, part)
		}
	}
	return l
}
