package ui

import (
	"cmp"
	"fmt"

	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
)

// widthWithDate is the least width at which a table of scores shows their dates.
const widthWithDate = 40

// newBestsPage returns the page that lists the player's own best scores.
func newBestsPage(s *shell) page {
	content := func(width int) (view.Line, []view.Line) {
		return bestsContent(s.prefs.Translator, &s.prefs.state, width)
	}
	return &listPage{basePage: basePage{s}, back: s.menu, title: "Best scores", content: content}
}

func bestsContent(t view.Translator, state *saved.State, width int) (heading view.Line, rows []view.Line) {
	const leastWidth, widestSpeed = 7, 13 // as in 10000-10000ms
	speedWidth, boardWidth := leastWidth, leastWidth
	for _, b := range state.Bests {
		speedWidth = max(speedWidth, min(len(b.Speed), widestSpeed))
	}
	spare := width - widthWithDate - (speedWidth - leastWidth)
	for _, b := range state.Bests { // a level's name may have whatever room is spare
		boardWidth = max(boardWidth, min(screen.Width(t.Level(b.Level)), leastWidth+spare))
	}
	columns := func(mode, speed text.Message, board, date string) string {
		row := "  " + view.Fit(t.T(mode), 5) + " " + view.Fit(t.T(speed), speedWidth) + " " + view.Fit(board, boardWidth)
		if spare >= 0 {
			row += " " + view.Fit(date, 10)
		}
		return row
	}
	for _, b := range state.Ranked() {
		board := t.T("any")
		if b.Rows > 0 {
			board = fmt.Sprintf("%dx%d", b.Rows, b.Cols)
		}
		kind := columns(text.Message(b.Mode), text.Message(b.Speed), cmp.Or(t.Level(b.Level), board), b.Date)
		rows = append(rows, view.Text(view.Accent, fmt.Sprintf("%5d", b.Score)).Then(view.Plain, kind))
	}
	if rows == nil {
		return t.Say(view.Dim, "No scores yet. Eat something!"), nil
	}
	return view.Text(view.Dim, view.PadLeft(t.T("Score"), 5)+columns("Mode", "Speed", t.T("Board"), t.T("Date"))), rows
}
