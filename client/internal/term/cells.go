package term

import (
	"time"
	"unicode/utf8"

	"github.com/nsf/termbox-go"

	"netsnake/client/internal/term/screen"
)

// termbox sends each cell that differs from the last screen's. Before it come a cursor move, unless it
// follows the last cell sent, and a reset and both colours, unless it has that cell's attributes.
const moveBytes, resetBytes, basicColorBytes, paletteColorBytes = 8, 6, 4, 11

// frameUnit is the lowest bit of a foreground that termbox compares but does not show.
// The bits from there up number the frame that drew the cell, so that a cell can be sent again unchanged.
const frameUnit termbox.Attribute = 1 << 32

// A cellBuffer turns screens into termbox's cells, choosing those that it sends in few bytes.
type cellBuffer struct {
	cells []termbox.Cell
	frame termbox.Attribute
}

// forget makes the next screen be sent whole.
func (b *cellBuffer) forget() { b.cells = nil }

// update takes in a screen, and estimates the bytes that termbox will send for it.
func (b *cellBuffer) update(s *screen.Screen) (bytes int) {
	if len(b.cells) != len(s.Cells) {
		b.cells = make([]termbox.Cell, len(s.Cells))
	}
	b.frame += frameUnit
	var last termbox.Cell // that is sent
	next := -1            // the index after it
	smudged := false      // some fonts' blocks reach into the next cell, and xterm leaves that sliver behind
	for i, old := range b.cells {
		cell := cellOf(s.Cells[i], s.Depth)
		changed := cell.Ch != old.Ch || cell.Bg != old.Bg || cell.Ch != ' ' && cell.Fg != old.Fg%frameUnit || old.Fg < frameUnit
		if changed || smudged {
			cell.Fg += b.frame
			if cell.Ch == ' ' && cell.Bg == last.Bg && next >= 0 && s.Depth == screen.Colors256 {
				cell.Fg = last.Fg // which a space does not show
			}
			if i != next {
				bytes += moveBytes
			}
			if cell.Fg != last.Fg || cell.Bg != last.Bg {
				bytes += resetBytes + colorBytes(cell.Fg%frameUnit, s.Depth) + colorBytes(cell.Bg, s.Depth)
			}
			bytes += utf8.RuneLen(cell.Ch)
			b.cells[i], last, next = cell, cell, i+1
		}
		smudged = cell.Ch != old.Ch && (old.Ch == '▀' || old.Ch == '▄')
	}
	return bytes
}

func cellOf(c screen.Cell, depth screen.Depth) termbox.Cell {
	cell := termbox.Cell{Ch: c.Char, Fg: attribute(c.Fg, depth), Bg: attribute(c.Bg, depth)}
	switch {
	case c.Char == ' ' && depth == screen.Colors16:
		cell.Fg = cell.Bg // Wine keeps the last background if the next cell differs only by being silver on black
	case c.Char == ' ':
		cell.Fg = termbox.ColorDefault
	case c.Bold:
		cell.Fg |= termbox.AttrBold
	}
	if c.Bg.Basic == screen.BrightYellow && depth == screen.Colors16 {
		cell.Bg |= termbox.AttrBold // termbox's table for Windows has this one dull
	}
	return cell
}

// attribute converts a colour. Like screen.Basic, termbox counts colours from 1 in
// the order of ANSI.
func attribute(c screen.Color, depth screen.Depth) termbox.Attribute {
	switch {
	case c.Basic == screen.Default || depth == screen.NoColor:
		return termbox.ColorDefault
	case depth == screen.Colors256:
		return termbox.Attribute(c.Index) + 1
	}
	return termbox.Attribute(c.Basic)
}

func colorBytes(color termbox.Attribute, depth screen.Depth) int {
	switch {
	case color == termbox.ColorDefault:
		return 0
	case depth == screen.Colors256:
		return paletteColorBytes
	}
	return basicColorBytes
}

const (
	// byteRate is a second's budget for each cell of the screen: 11.5 KB at 80x24.
	byteRate = 6

	// burstTime is how far the output may run ahead of that rate.
	burstTime = 100 * time.Millisecond
)

// A budget is a leaky bucket of the bytes that are written to the terminal.
type budget struct{ emptyAt time.Time }

func (b *budget) spend(bytes, cells int, now time.Time) {
	if b.emptyAt.Before(now) {
		b.emptyAt = now
	}
	b.emptyAt = b.emptyAt.Add(time.Duration(bytes) * time.Second / time.Duration(byteRate*max(cells, 1)))
	if latest := now.Add(time.Second); b.emptyAt.After(latest) { // a long excess is not made up for later
		b.emptyAt = latest
	}
}

func (b *budget) exceeded(now time.Time) bool { return b.emptyAt.Sub(now) > burstTime }
