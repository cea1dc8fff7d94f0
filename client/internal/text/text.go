// Package text owns the languages: which one a player reads, and each message in it.
//
// A message is written in English where it is used, and is its own key in the files of
// the folder languages. The catalogue is built once and never changes, so each app in
// a process can have a language of its own. The package knows nothing of pages.
package text

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"netsnake/game/level"
)

// A Message is a label or a whole sentence in English, with the verbs of package fmt.
// A test finds every constant of this type, and wants it in every language.
type Message string

// A Language is a code such as "ko". One that has no file, as the zero value has not, reads as English.
type Language string

// English is the language of the messages themselves.
const English Language = "en"

// T returns a message in l, with args formatted as by fmt.Sprintf. An argument that is a Message or an
// error is translated too. A message that l lacks comes back as it is, so it may be the name of a key.
func (l Language) T(m Message, args ...any) string {
	format := l.file().format(m, args)
	if len(args) == 0 {
		return format
	}
	args = slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Message:
			args[i] = l.T(arg)
		case error:
			args[i] = errors.New(l.Explain(arg))
		}
	}
	return fmt.Errorf(format, args...).Error() // Sprintf has no %w
}

// Level returns the name of a level, which is translated only if it is one of the campaign's.
func (l Language) Level(name string) string {
	if slices.ContainsFunc(level.Campaign(), func(builtIn *level.Level) bool { return builtIn.Name == name }) {
		return l.T(Message(name))
	}
	return name
}

// An Ordinal is a place in an order. %v writes it in English, as "2nd". A translation uses %d.
type Ordinal int

func (n Ordinal) String() string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n/10%10 != 1 {
		suffix = []string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(int(n)) + suffix
}
