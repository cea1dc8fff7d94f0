package text

import (
	"errors"
	"io/fs"
	"strings"
	"unicode"

	"netsnake/game/i18n"
	"netsnake/game/level"
	"netsnake/wire"
)

// Explain returns the text of err in l. An error from i18n.Errorf is looked up by its format, and
// any other by its whole text. What l lacks, such as most of the system's errors, stays in English.
func (l Language) Explain(err error) string {
	switch e := err.(type) { //nolint:errorlint // each link of a chain has its own words
	case *i18n.Error:
		return l.T(Message(e.Format), e.Args...)
	case Goodbye:
		return l.goodbye(e)
	case *level.Error:
		return (&level.Error{File: e.File, Line: e.Line, Cause: errors.New(l.Explain(e.Cause))}).Error()
	case *fs.PathError:
		return (&fs.PathError{Op: e.Op, Path: e.Path, Err: errors.New(l.Explain(e.Err))}).Error()
	case interface{ Unwrap() []error }: // from errors.Join
		var lines []string
		for _, part := range e.Unwrap() {
			lines = append(lines, l.Explain(part))
		}
		return strings.Join(lines, "\n")
	}
	return l.T(Message(err.Error()))
}

// ExplainInOneLine is Explain for standard error. It drops control characters, which a server, a file name or an argument may have put in err.
func (l Language) ExplainInOneLine(err error) string {
	return strings.Join(strings.FieldsFunc(l.Explain(err), func(r rune) bool { return !unicode.IsPrint(r) }), " ")
}

// A Goodbye is a server's reason for ending a connection, as an error.
type Goodbye wire.Goodbye

func (g Goodbye) Error() string { return g.Text }

// reasons has a message for each code. Where a code has several causes, the server's own words
// follow it, since only they say which, or until when a ban or a kick lasts. Those that a language has are translated.
var reasons = map[wire.Reason]struct {
	message  Message
	detailed bool
}{
	wire.Refused:  {"the server refused", true},
	wire.Full:     {"there is no room for you", true},
	wire.Invalid:  {"the server did not accept a message", true},
	wire.Idle:     {"the wait ran out, or the room closed", true},
	wire.Banned:   {"you are banned from this server", true},
	wire.Left:     {"you left", false},
	wire.Stopping: {"the server stopped", false},
	wire.Answered: {"the server has answered", false},
	wire.Failed:   {"the server had a fault", true},
	wire.Expired:  {"the game is no longer there", false},
	wire.Kicked:   {"the operator has sent you away", true},
}

// These are the server's own words at a room's door. They need no code before them, and are here to be translated.
var _ = []Message{
	"that room has a password", "that is not the room's password", "there have been too many wrong passwords, so wait a minute",
	"the host has removed you from that room",
	"the settings can change only between rounds", "the host cannot be removed",
}

func (l Language) goodbye(g Goodbye) string {
	switch reason, known := reasons[g.Reason]; {
	case !known || l.file() == English.file():
		return l.T(Message(g.Text))
	case reason.detailed && g.Text != "" && g.Text != string(reason.message):
		return l.T(reason.message) + " (" + l.T(Message(g.Text)) + ")"
	default:
		return l.T(reason.message)
	}
}
