package ui

import (
	"slices"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
)

// A cursor is the index of the selected item in a list.
type cursor int

// move follows the up and down keys in a list of n items, and wraps at the ends.
func (c *cursor) move(k key.Key, n int) {
	switch k {
	case key.Up:
		*c = (*c + cursor(n) - 1) % cursor(n)
	case key.Down:
		*c = (*c + 1) % cursor(n)
	}
}

// selectionMark shows the selection where there is no colour.
const selectionMark = " » "

// line returns item i, padded to width. A tap on it selects it, and presses Enter.
func (c cursor) line(i, width int, text string) view.Line { return c.row(i, width, text, true) }

// lineToEdit is line for an item that a tap only selects, since Enter would leave it.
func (c cursor) lineToEdit(i, width int, text string) view.Line { return c.row(i, width, text, false) }

func (c cursor) row(i, width int, text string, opens bool) view.Line {
	role, mark := view.Plain, "   "
	if int(c) == i {
		role, mark = view.Selected, selectionMark
	}
	return view.RowText(role, mark+view.Fit(text, width)+" ", screen.Row{Below: i - int(c), Opens: opens})
}

// choice is row for an item whose value left and right change, as a tap on one of its arrows does.
func (c cursor) choice(i, width int, label, value string, opens bool) view.Line {
	text := label + "< " + value + " >"
	return c.row(i, width, text, opens).WithArrows(i-int(c), screen.Width(selectionMark+label), screen.Width(selectionMark+text)-1)
}

// horizontalStep returns -1 for left, 1 for right, and 0 for any other key.
func horizontalStep(k key.Key) int { return map[key.Key]int{key.Left: -1, key.Right: 1}[k] }

// cycle returns the value so many places after this one, and wraps at the ends.
func cycle[T ~string](values []T, value T, by int) T {
	return values[(slices.Index(values, value)+by+len(values))%len(values)]
}

// tabs returns a line of choices, among which left and right move.
func tabs[T ~string](t view.Translator, choices []T, chosen T) view.Line {
	line := view.Text(view.Dim, "« ")
	for i, choice := range choices {
		role, label := view.Dim, " "+t.T(text.Message(choice))+" "
		if choice == chosen {
			role, label = view.Accent, "["+t.T(text.Message(choice))+"]"
		}
		line = append(line, view.RowText(role, label, screen.Row{Steps: i - slices.Index(choices, chosen)})...)
	}
	line = line.Then(view.Dim, " »")
	return line.WithArrows(0, 0, line.Width()-1)
}

func isConfirm(k key.Key) bool { return k == key.Enter || k == ' ' }

// rowWidth is the most text that cursor.line can have in a panel.
func rowWidth(c view.Canvas) int { return max(view.TextWidth(c.Format)-4, 4) }

// scrollBetween returns the lines of a panel that fills at most the screen above the footer. As much
// of list is shown as fits between the others, round its selected line, with a count of the rest.
func scrollBetween(c view.Canvas, above, list, below []view.Line, selected int) []view.Line {
	const borderAndFooter, fewestRows = 3, 4
	free := func() int {
		lines := c.Height - borderAndFooter
		for _, l := range slices.Concat(above, below) {
			lines -= len(l.Wrap(view.TextWidth(c.Format)))
		}
		return lines
	}
	if free() < min(len(list), fewestRows) {
		isGap := func(l view.Line) bool { return l == nil }
		above, below = slices.DeleteFunc(above, isGap), slices.DeleteFunc(below, isGap)
	}
	if count := max(free()-1, 1); len(list) > count+1 {
		first := max(min(selected-count/2, len(list)-count), 0)
		more := c.Say(view.Dim, "%d more above, %d below", first, len(list)-count-first)
		list = append(slices.Clip(list[first:first+count]), more)
	}
	return slices.Concat(above, list, below)
}
