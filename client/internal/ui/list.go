package ui

import (
	"cmp"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
)

// A listPage is a page to read, which scrolls if it must.
type listPage struct {
	basePage
	back       page
	title      text.Message
	content    func(width int) (heading view.Line, rows []view.Line)
	note       func() view.Line // if it is not nil, one short line that stays under the rows
	arrowsHint text.Message     // what the arrows do, if that is more than scrolling

	top int // the first row in view
}

func (l *listPage) press(k key.Key) {
	switch {
	case closesList(k):
		l.show(l.back)
	case k == key.Up:
		l.scrollTo(l.top - 1)
	case k == key.Down:
		l.scrollTo(l.top + 1)
	}
}

func closesList(k key.Key) bool { return k == key.Escape || isConfirm(k) }

func (l *listPage) resize() { l.scrollTo(l.top) }

// scrollTo puts a row at the top, or as near to it as the list's ends allow.
func (l *listPage) scrollTo(row int) {
	_, rows := l.content(view.TextWidth(l.format))
	l.top, _ = rowsInView(l.format, row, len(rows))
}

// rowsInView returns which of a list's rows are shown, if top is wanted first.
func rowsInView(format screen.Format, top, total int) (first, count int) {
	const otherLines = 7 // the border, gaps, heading and footer
	count = min(max(format.Height-otherLines, 1), total)
	return max(min(top, total-count), 0), count
}

func (l *listPage) draw(c view.Canvas) *footer {
	heading, rows := l.content(view.TextWidth(c.Format))
	first, count := rowsInView(c.Format, l.top, len(rows))
	lines := append([]view.Line{nil, heading}, rows[first:][:count]...)
	var note view.Line
	if l.note != nil {
		note = l.note()
	}
	drawPanel(c, l.title, append(lines, note))
	if count < len(rows) || l.arrowsHint != "" {
		return bottomFooter(c, "arrows", cmp.Or(l.arrowsHint, "scroll"), "Esc", "back")
	}
	return bottomFooter(c, "Esc", "back")
}
