// Package i18n has an error that keeps its format and arguments, so that a program
// can show it in another language. It knows no language but English.
package i18n

import (
	"errors"
	"fmt"
)

// An Error is what [Errorf] returns.
type Error struct {
	Format string
	Args   []any

	english error
}

// Errorf is [fmt.Errorf], for a format with at most one %w.
func Errorf(format string, args ...any) error {
	return &Error{format, args, fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.english.Error() }

// Unwrap returns the argument of %w, or nil.
func (e *Error) Unwrap() error { return errors.Unwrap(e.english) }
