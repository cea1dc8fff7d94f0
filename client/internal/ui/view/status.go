package view

// statusGap is the least room between the two ends of a status line.
const statusGap = 2

// StatusFits reports whether there is room for Status. The line may reach
// beyond a dense board, but not over its roster.
func (c Canvas) StatusFits(l Layout, left, right Line) bool {
	room := l.Width - 2
	if l.Dense() {
		room = c.statusEnd(l)
	}
	return left.Width()+statusGap+right.Width() <= room
}

// Status writes two pieces of text at the ends of the line above a board.
func (c Canvas) Status(l Layout, left, right Line) {
	width := max(left.Width()+statusGap+right.Width(), l.Width-2)
	x := max(min(l.Left+(l.Width-width)/2, c.statusEnd(l)-width), 0)
	c.Write(x, l.Top-1, left)
	c.Write(x+width-right.Width(), l.Top-1, right)
}

// statusEnd returns the first column that a status line may not use.
func (c Canvas) statusEnd(l Layout) int {
	if l.HasRoster() {
		return l.Left + l.Width
	}
	return c.Width
}
