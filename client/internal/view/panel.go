package view

import (
	"slices"
	"strings"
)

// A Panel is a box with a title, centred across the screen.
type Panel struct {
	Title Line
	Lines []Line // each is centred; a nil one is a gap, which goes if room is short
	Width int    // the least for its lines, so that it keeps its size as they change
	Clear []int  // lines of the screen to leave in view, if possible
}

const (
	panelMargin = 3
	longestLine = 56
)

// Panel draws p as near the middle of the screen as it may be.
func (c Canvas) Panel(p Panel) {
	var lines []Line
	width := max(p.Width, p.Title.Width())
	for _, whole := range p.Lines {
		for _, l := range whole.Fold(min(longestLine, c.Width-4)) {
			lines, width = append(lines, l), max(width, l.Width())
		}
	}
	if len(lines)+2 > c.Height {
		lines = slices.DeleteFunc(lines, func(l Line) bool { return l == nil })
	}
	width = max(min(width+2*panelMargin+width%2, c.Width), 2) // even, so that the box cuts no cell in half
	height := len(lines) + 2
	left, top := (c.Width-width)/2, c.place(height, p.Clear)

	edge := strings.Repeat("─", width-2)
	c.Write(left, top, Say(Dim, "┌"+edge+"┐"))
	c.Center(top, slices.Concat(Say(Plain, " "), p.Title, Say(Plain, " ")))
	for i, l := range lines {
		c.Write(left, top+1+i, Say(Dim, "│").Then(Plain, strings.Repeat(" ", width-2)).Then(Dim, "│"))
		c.Center(top+1+i, l)
	}
	c.Write(left, top+height-1, Say(Dim, "└"+edge+"┘"))
}

// place returns the top line for a box, with a margin round the lines to be kept
// clear if there is room for one.
func (c Canvas) place(height int, keepClear []int) int {
	middle := max((c.Height-height)/2, 0)
	for _, margin := range []int{2, 0} {
		for offset := range c.Height {
			for _, top := range []int{middle - offset, middle + offset} {
				covers := func(y int) bool { return y >= top-margin && y < top+height+margin }
				if top >= 0 && top+height <= c.Height && !slices.ContainsFunc(keepClear, covers) {
					return top
				}
			}
		}
	}
	return middle
}
