package view

// Status writes two pieces of text at the ends of the line above a board, and reports
// whether they fit. They may reach beyond a narrow board, but not over its roster.
func (c Canvas) Status(l Layout, left, right Line) (fits bool) {
	const gap = 2
	limit := c.Width
	if l.HasRoster() {
		limit = l.Left + l.Width
	}
	width := max(left.Width()+gap+right.Width(), l.Width-2)
	if width > limit {
		return false
	}
	x := max(min(l.Left+(l.Width-width)/2, limit-width), 0)
	c.Write(x, l.Top-1, left)
	c.Write(x+width-right.Width(), l.Top-1, right)
	return true
}
