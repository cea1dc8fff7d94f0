package cheader

import "fmt"

// One budget bounds the time and the memory of reading headers, whatever is in them.
const (
	// maxSteps is enough for a table of a megabyte. A step is one token or
	// folder entry handled once, or bytesPerStep of text.
	maxSteps     = 1_000_000
	bytesPerStep = 8

	stepsPerToken    = 2 // for keeping it in its line, and then in the code
	stepsPerLine     = 5
	stepsPerConstant = 2
	stepsPerPath     = 100 // for the system calls that look for a file
)

var errTooMuch = fmt.Errorf("too much to read: the headers and their includes take over %d steps", maxSteps)

// A budget counts the steps taken so far.
type budget struct{ spent int }

// spend adds some steps, and those for some bytes of text. It reports whether work may go on.
func (b *budget) spend(steps, bytes int) bool {
	b.spent = min(b.spent+steps+bytes/bytesPerStep, maxSteps+1)
	return !b.exhausted()
}

func (b *budget) exhausted() bool { return b.spent > maxSteps }
