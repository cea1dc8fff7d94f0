// Package vt owns the language of a terminal of the VT100 family: the bytes that its keys
// send, the sequences that draw a screen on it, and what an environment says that it can show.
//
// It does no I/O and has no global state, so the terminal may be another machine's.
package vt

const (
	// ClearScreen leaves the cursor at the top left, in the terminal's own colours.
	ClearScreen = resetColors + "\x1b[H\x1b[J"

	// ResetModes undoes what another program's output may have left behind: a scrolling
	// region, insert mode, another character set and colours.
	ResetModes = "\x1b[r\x1b[4l\x0f\x1b(B" + resetColors

	// HideCursor is undone by showCursor.
	HideCursor, showCursor = "\x1b[?25l", "\x1b[?25h"

	resetColors = "\x1b[m"
)

// A terminal that knows these shows all that lies between them at once. The others ignore them.
const (
	BeginUpdate = "\x1b[?2026h"
	EndUpdate   = "\x1b[?2026l"
)

// These ask a terminal to mark pasted text, and to stop.
const (
	MarkPastes   = "\x1b[?2004h"
	UnmarkPastes = "\x1b[?2004l"
)
