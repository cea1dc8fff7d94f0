package scene

import (
	"strings"

	"netsnake/client/internal/screen"
)

// drawPanel draws a title and further lines in a box, centred across the screen
// and as near as fits to the line middle.
func drawPanel(s *screen.Screen, middle int, lines []string) {
	const margin, longestLine = 3, 48
	var wrapped []string
	width := 0
	for _, line := range lines {
		for _, part := range wrap(line, min(longestLine, s.Width-2*margin)) {
			wrapped, width = append(wrapped, part), max(width, len(part))
		}
	}
	width += 2*margin + width%2 // even, so that the box cuts no cell in half
	height := len(wrapped) + 2
	left, top := (s.Width-width)/2, max(min(middle-height/2, s.Height-height), 0)

	edge := "+" + strings.Repeat("-", width-2) + "+"
	s.Text(left, top, edge, plain)
	for i, line := range wrapped {
		style := plain
		if i == 0 {
			style = strong
		}
		s.Text(left, top+1+i, "|"+strings.Repeat(" ", width-2)+"|", plain)
		s.Text(left+(width-len(line))/2, top+1+i, line, style)
	}
	s.Text(left, top+height-1, edge, plain)
}

// wrap breaks text at spaces into lines of at most width, where its words allow.
func wrap(text string, width int) []string {
	var lines []string
	for width = max(width, 1); len(text) > width; {
		cut := strings.LastIndexByte(text[:width+1], ' ')
		if cut < 0 {
			cut = strings.IndexByte(text, ' ')
		}
		if cut < 0 {
			break
		}
		lines, text = append(lines, strings.TrimSpace(text[:cut])), strings.TrimSpace(text[cut:])
	}
	return append(lines, text)
}
